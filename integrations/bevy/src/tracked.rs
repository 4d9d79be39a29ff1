//! The field of a Bevy machine's manager.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bevy_ecs::entity::Entity;
use statemachine::__private::{Below, Stack};
use statemachine::Machine;

use crate::directory::{Address, Listed};
use crate::link::{Link, Origin};
use crate::outbox::{News, Outbox};

/// A stack, and its link to the entity that holds it.
///
/// The link travels with the stack because Bevy moves components about, so that an address could
/// not tell whose step it was. It is no part of the machine's value: clones, saves and comparisons
/// see the stack alone.
// The stack comes first, so that tools find it at the manager's own address.
#[repr(C)]
#[doc(hidden)]
pub struct Tracked<M: Machine<Id: Listed>, B: Below<M>> {
    pub __stack: Stack<M, B>,
    pub __link: Link<M::Id>,
}

impl<M: Machine<Id: Listed>, B: Below<M>> Tracked<M, B> {
    /// Takes a stack on which no hook has run.
    pub const fn new(stack: Stack<M, B>) -> Self {
        Self::from(stack, Origin::Built)
    }

    pub(crate) const fn from(stack: Stack<M, B>, origin: Origin) -> Self {
        Self { __stack: stack, __link: Link::loose(origin) }
    }

    /// Generated code changes the fields of each state, and never its variant.
    pub fn for_each_state(&mut self, mut change: impl FnMut(&mut M)) {
        for index in 0..self.__stack.depth() {
            change(self.__stack.split_mut(index).0);
        }
    }

    pub(crate) fn ids(&self) -> Vec<M::Id> {
        self.__stack.states().map(M::id).collect()
    }

    /// Links a stack that is new to `entity`.
    pub(crate) fn join(&mut self, entity: Entity, outbox: &Arc<Outbox<M::Id>>) {
        outbox.post(entity, News::Came(self.ids()));
        self.__link.tie(entity, outbox);
    }

    /// Tells the entity that this stack is its own no longer.
    pub(crate) fn unlink(&mut self) {
        if let Some(Address { entity, outbox }) = self.__link.set_origin(Origin::Started) {
            outbox.post(entity, News::Gone(self.ids()));
        }
    }
}

/// This is how an assignment through `&mut` is noticed, of which Bevy knows nothing.
impl<M: Machine<Id: Listed>, B: Below<M>> Drop for Tracked<M, B> {
    fn drop(&mut self) {
        self.unlink();
    }
}

impl<M: Machine<Id: Listed>, B: Below<M>> Clone for Tracked<M, B>
where
    Stack<M, B>: Clone,
{
    fn clone(&self) -> Self {
        let origin = match self.__link.origin() {
            Some(origin @ (Origin::Built | Origin::Loaded)) => origin,
            Some(Origin::Started | Origin::Snapshot | Origin::RolledBack) | None => {
                Origin::Snapshot
            }
        };
        Self::from(self.__stack.clone(), origin)
    }
}

impl<M: Machine<Id: Listed> + Debug, B: Below<M>> Debug for Tracked<M, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.__stack.fmt(f)
    }
}

impl<M: Machine<Id: Listed> + PartialEq, B: Below<M>> PartialEq for Tracked<M, B> {
    fn eq(&self, other: &Self) -> bool {
        self.__stack == other.__stack
    }
}

impl<M: Machine<Id: Listed> + Eq, B: Below<M>> Eq for Tracked<M, B> {}

impl<M: Machine<Id: Listed> + Hash, B: Below<M>> Hash for Tracked<M, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.__stack.hash(hasher);
    }
}
