//! What a machine carries for the plugin, beside its stack.

use std::mem;
use std::sync::Arc;

use bevy_ecs::entity::Entity;
use statemachine::__private::Moment;

use crate::journal::{Entry, Journal};

/// `S` is the type of the machine's stack.
pub struct Link<Id, S> {
    pub(crate) journal: Option<Arc<Journal<Id, S>>>,
    pub(crate) origin: Origin,
    pub(crate) begun: Begun,
    pub(crate) recording: Recording,
}

/// Where a machine came from, which decides what is told when it comes to an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// From `start`, `starting_at` or `default`, or from another entity.
    Built,
    /// From `default`, which knew no state to stand at.
    Unchosen,
    /// From `from_stack`, serde or a scene.
    Loaded,
    /// From a scene that was applied to the machine that was there.
    #[cfg_attr(not(feature = "reflect"), expect(dead_code))]
    Patched,
    /// A clone of a machine that had begun.
    Cloned,
    /// It holds the place of a machine whose hooks the plugin is running.
    StandIn,
}

/// Whether the `enter` hooks of the states on the stack have run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begun {
    No,
    /// In the machine that this one was saved or cloned from, and it has taken no step since.
    InOriginal,
    Yes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    /// There is no journal yet, and the machine may not have begun.
    Unprepared,
    /// Nothing listens.
    Off,
    /// The journal is empty.
    Quiet,
    HasNews,
    /// The journal grew too long and was emptied, so only what differs can be told.
    Overflowed,
}

impl<Id: Copy, S> Link<Id, S> {
    pub(crate) const fn new(origin: Origin, begun: Begun) -> Self {
        Self { journal: None, origin, begun, recording: Recording::Unprepared }
    }

    /// Whether a hook can be called with no more ado.
    #[inline(always)]
    pub fn is_prepared(&self) -> bool {
        !matches!(self.recording, Recording::Unprepared)
    }

    /// Whether the machine's steps go to its journal.
    #[inline(always)]
    pub(crate) fn is_heard(&self) -> bool {
        matches!(self.recording, Recording::Quiet | Recording::HasNews)
    }

    #[inline(never)]
    pub(crate) fn record(&mut self, entry: Entry<Id>) {
        let Some(journal) = &self.journal else { return };
        if mem::replace(&mut self.recording, Recording::HasNews) == Recording::Quiet {
            self.begun = Begun::Yes;
            journal.ring();
        }
        let entries = &mut journal.pages().entries;
        entries.push(entry);
        if entries.len() > journal.capacity() {
            *entries = Vec::new();
            self.recording = Recording::Overflowed;
        }
    }

    /// Notes the end of a `start` or `reenter`. Listeners are told of a machine's states when it
    /// comes to their entity, so what a later `reenter` has recorded would tell them twice.
    pub(crate) fn begin(&mut self) {
        self.begun = Begun::Yes;
        if let Some(journal) = &self.journal {
            let entries = &mut journal.pages().entries;
            let is_own =
                |entry: &mut _| matches!(entry, Entry::State(Moment::Enter | Moment::Pause, _));
            while entries.pop_if(is_own).is_some() {}
        }
    }

    /// Has a machine that is new to its entity begin, at the next report or its next call.
    pub(crate) fn await_beginning(&mut self) {
        *self = Self::new(self.origin, Begun::No);
    }

    /// Stops sharing a journal with the entity that the machine has left, and names that entity.
    /// The steps that it has not heard of go with the machine.
    pub(crate) fn leave_home(&mut self) -> Option<Entity> {
        let journal = self.journal.as_ref()?;
        let entity = journal.home.as_ref()?.entity;
        let mut pages = journal.pages();
        let own = Journal::new(None, pages.known.clone(), mem::take(&mut pages.entries));
        drop(pages);
        self.journal = Some(own);
        Some(entity)
    }
}
