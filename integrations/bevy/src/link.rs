//! What ties a machine to its entity.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy_ecs::entity::Entity;

use crate::directory::{Address, Listed};
use crate::outbox::{News, Outbox, Topic};

/// The position of an [`Origin`] or, past those, a number in the directory. As an enum it would
/// take twice the room.
pub struct Link<Id>(u32, PhantomData<Id>);

/// Where a machine that no entity has yet came from, which decides whether it must begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// From `starting_at`, `from_stack` or serde.
    Built,
    /// From reflection, so the rest of its scene may be yet to come.
    Loaded,
    /// A clone of a running machine: a new one when inserted, and a rollback when assigned.
    Snapshot,
    /// A snapshot that was assigned, and then taken out, as `resource_scope` does.
    RolledBack,
    /// Its `enter` hooks have run.
    Started,
}

impl Origin {
    const ALL: [Self; 5] =
        [Self::Built, Self::Loaded, Self::Snapshot, Self::RolledBack, Self::Started];
}

impl<Id: Listed> Link<Id> {
    pub(crate) const fn loose(origin: Origin) -> Self {
        Self(origin as u32, PhantomData)
    }

    /// `None` if it is linked.
    pub(crate) fn origin(&self) -> Option<Origin> {
        Origin::ALL.get(self.0 as usize).copied()
    }

    /// Also unlinks it, and gives the address that it had.
    pub(crate) fn set_origin(&mut self, origin: Origin) -> Option<Address<Id>> {
        let address = self.number().map(|number| Id::directory().remove(number));
        *self = Self::loose(origin);
        address
    }

    /// From now on the steps are reported for `entity`.
    pub(crate) fn tie(&mut self, entity: Entity, outbox: &Arc<Outbox<Id>>) {
        self.set_origin(Origin::Started);
        let number = Id::directory().add(Address { entity, outbox: Arc::clone(outbox) });
        self.0 = u32::try_from(Origin::ALL.len() + number).expect("more machines than entities");
    }

    /// Worlds share the ids of their entities, so the outbox counts too.
    pub(crate) fn is_tied_to(&self, entity: Entity, outbox: &Arc<Outbox<Id>>) -> bool {
        let is_it = |ours: &Address<Id>| ours.entity == entity && Arc::ptr_eq(&ours.outbox, outbox);
        self.number().is_some_and(|number| Id::directory().read(number, is_it))
    }

    pub(crate) fn has_begun(&self) -> bool {
        !matches!(self.origin(), Some(Origin::Built | Origin::Loaded))
    }

    /// Whether anything may listen to this machine.
    #[inline(always)]
    pub fn is_heard(&self) -> bool {
        Id::directory().wants_anything()
    }

    /// Posts `news` if the entity's world wants its `topic`.
    #[inline(always)]
    pub(crate) fn offer(&self, topic: Topic<Id>, news: impl FnOnce() -> News<Id>) {
        if Id::directory().may_want(topic.index()) {
            self.look_up_and_offer(topic, news());
        }
    }

    #[inline(never)]
    fn look_up_and_offer(&self, topic: Topic<Id>, news: News<Id>) {
        let Some(number) = self.number() else { return };
        Id::directory().read(number, |Address { entity, outbox }| {
            if outbox.wants(topic) {
                outbox.post(*entity, news);
            }
        });
    }

    fn number(&self) -> Option<usize> {
        (self.0 as usize).checked_sub(Origin::ALL.len())
    }
}
