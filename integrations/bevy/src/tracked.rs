//! The field of a Bevy machine's manager.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::mem;
use std::sync::Arc;

use bevy_ecs::entity::Entity;
use statemachine::__private::{Below, Stack};
use statemachine::Machine;

use crate::journal::Journal;
use crate::link::{Begun, Link, Origin, Recording};

pub type SharedJournal<M, B> = Arc<Journal<<M as Machine>::Id, Stack<M, B>>>;

/// A stack, and its link to the plugin.
///
/// The link is no part of the machine's value: comparisons and hashes see the stack alone.
#[doc(hidden)]
pub struct Tracked<M: Machine, B: Below<M>> {
    pub __stack: Stack<M, B>,
    pub __link: Link,
    pub __journal: Option<SharedJournal<M, B>>,
}

impl<M: Machine, B: Below<M>> Tracked<M, B> {
    /// Takes a stack that was loaded, or an empty one for `start` or `starting_at` to fill.
    pub const fn new(stack: Stack<M, B>) -> Self {
        match stack.top.state() {
            Some(_) => Self::with(stack, Origin::Loaded, Begun::InOriginal),
            None => Self::with(stack, Origin::Built, Begun::No),
        }
    }

    /// The `default` of a machine that has no state to stand at.
    pub const fn unchosen() -> Self {
        Self::with(Stack::STOPPED, Origin::Unchosen, Begun::Yes)
    }

    pub(crate) const fn with(stack: Stack<M, B>, origin: Origin, begun: Begun) -> Self {
        Self { __stack: stack, __link: Link::new(origin, begun), __journal: None }
    }

    /// Whether its `enter` hooks are yet to run.
    pub fn must_begin(&self) -> bool {
        let has_state = self.__stack.id().is_some();
        self.__link.begun == Begun::No && (has_state || self.__link.origin == Origin::Unchosen)
    }

    /// Keeps the steps of a machine that the plugin has not come upon yet.
    pub fn prepare(&mut self) {
        self.__journal = Some(Journal::new(None, self.ids().collect(), Vec::new()));
        self.__link.recording = Recording::Quiet;
    }

    /// Has a machine that is new to its entity begin, at the next report or its next call.
    pub(crate) fn await_beginning(&mut self) {
        (self.__link, self.__journal) = (Link::new(self.__link.origin, Begun::No), None);
    }

    /// Stops sharing a journal with the entity that the machine has left, and names that entity.
    /// The steps that it has not heard of go with the machine.
    pub(crate) fn leave_home(&mut self) -> Option<Entity> {
        let journal = self.__journal.as_ref()?;
        let entity = journal.home.as_ref()?.entity;
        let mut pages = journal.pages();
        let own = Journal::new(None, pages.known.clone(), mem::take(&mut pages.entries));
        drop(pages);
        self.__journal = Some(own);
        Some(entity)
    }

    /// Generated code changes the fields of each state, and never its variant.
    pub fn for_each_state(&mut self, mut change: impl FnMut(&mut M)) {
        for index in 0..self.__stack.depth() {
            change(self.__stack.split_mut(index).0);
        }
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = M::Id> + ExactSizeIterator {
        self.__stack.states().map(M::id)
    }
}

/// This is how an assignment through `&mut` is noticed, of which Bevy knows nothing.
impl<M: Machine, B: Below<M>> Drop for Tracked<M, B> {
    fn drop(&mut self) {
        let Some(journal) = &self.__journal else { return };
        journal.ring();
        let mut pages = journal.pages();
        if let Some(keep) = pages.keep.take() {
            pages.remains = Some(keep(mem::replace(&mut self.__stack, Stack::STOPPED)));
        }
    }
}

impl<M: Machine, B: Below<M>> Clone for Tracked<M, B>
where
    Stack<M, B>: Clone,
{
    fn clone(&self) -> Self {
        let (origin, begun) = match (self.__link.origin, self.__link.begun) {
            same @ ((Origin::Unchosen, _) | (_, Begun::No | Begun::InOriginal)) => same,
            (_, Begun::Yes) => (Origin::Cloned, Begun::InOriginal),
        };
        Self::with(self.__stack.clone(), origin, begun)
    }
}

impl<M: Machine + Debug, B: Below<M>> Debug for Tracked<M, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.__stack.fmt(f)
    }
}

impl<M: Machine + PartialEq, B: Below<M>> PartialEq for Tracked<M, B> {
    fn eq(&self, other: &Self) -> bool {
        self.__stack == other.__stack
    }
}

impl<M: Machine + Eq, B: Below<M>> Eq for Tracked<M, B> {}

impl<M: Machine + Hash, B: Below<M>> Hash for Tracked<M, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.__stack.hash(hasher);
    }
}
