//! How a machine's steps get from its stack to the outbox.

use std::sync::Arc;

use bevy_ecs::entity::Entity;
use statemachine::__private::{Driver, Moment, Reply, Slots};
use statemachine::{Change, Machine, StateId, Step};

use crate::outbox::Outbox;

pub enum Link<Id> {
    Loose(Origin),
    To { entity: Entity, outbox: Arc<Outbox<Id>> },
}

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

impl<Id: StateId> Link<Id> {
    /// Runs the same hooks as `hooks`, and posts each.
    #[inline(always)]
    pub fn around<D>(&mut self, hooks: D) -> Posting<'_, Id, D> {
        Posting { link: self, hooks }
    }

    /// Whether anything listens to this machine.
    #[inline(always)]
    pub fn is_heard(&self) -> bool {
        matches!(self, Self::To { outbox, .. } if outbox.is_open())
    }

    pub(crate) fn has_begun(&self) -> bool {
        !matches!(self, Self::Loose(Origin::Built | Origin::Loaded))
    }

    #[inline(always)]
    fn post(&self, moment: Moment, state: Id) {
        if let Self::To { entity, outbox } = self
            && outbox.is_open()
        {
            outbox.post_moment(*entity, moment, state);
        }
    }
}

pub struct Posting<'a, Id, D> {
    link: &'a mut Link<Id>,
    hooks: D,
}

macro_rules! post_and_call {
    ($($hook:ident: $moment:ident),*) => {$(
        #[inline(always)]
        fn $hook(&mut self, state: &mut M) {
            self.link.post(Moment::$moment, state.id());
            self.hooks.$hook(state);
        }
    )*};
}

impl<M: Machine, E, D: Driver<M, E>> Driver<M, E> for Posting<'_, M::Id, D> {
    post_and_call!(enter: Enter, exit: Exit, pause: Pause, resume: Resume);

    #[inline(always)]
    fn lend(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        self.link.post(moment, state.id());
        self.hooks.lend(moment, state, parents);
    }

    #[inline(always)]
    fn receive(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        value: M::Payload,
        reply: &mut Reply<M>,
    ) -> Result<bool, E> {
        self.hooks.receive(state, parents, value, reply)
    }

    #[inline(always)]
    fn decide(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        reply: &mut Reply<M>,
    ) -> Result<bool, E> {
        self.hooks.decide(state, parents, reply)
    }

    #[inline(always)]
    fn changed(&mut self, change: Change<M::Id>) {
        match self.link {
            Link::To { entity, outbox } if outbox.is_open() => outbox.post_step(*entity, change),
            Link::Loose(origin) if change.step == Step::Start => *origin = Origin::Started,
            Link::To { .. } | Link::Loose(_) => {}
        }
        self.hooks.changed(change);
    }
}
