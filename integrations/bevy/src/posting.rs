//! The driver that writes each hook of a step in the machine's journal before it runs.

use statemachine::__private::{Driver, Moment, Reply, Slots};
use statemachine::{Change, Machine, Step};

use crate::journal::Entry;
use crate::link::Link;

pub struct Posting<'a, Id, S, D> {
    link: &'a mut Link<Id, S>,
    hooks: D,
}

impl<Id: Copy, S> Link<Id, S> {
    /// Runs the same hooks as `hooks`, and posts each.
    #[inline(always)]
    pub fn around<D>(&mut self, hooks: D) -> Posting<'_, Id, S, D> {
        Posting { link: self, hooks }
    }

    #[inline(always)]
    fn post(&mut self, entry: Entry<Id>) {
        if self.is_heard() {
            self.record(entry);
        }
    }
}

impl<M: Machine, E, S, D: Driver<M, E>> Driver<M, E> for Posting<'_, M::Id, S, D> {
    #[inline(always)]
    fn lifecycle(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        self.link.post(Entry::State(moment, state.id()));
        self.hooks.lifecycle(moment, state, parents);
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
    fn history(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        entered: Option<M::Id>,
    ) -> Option<M::Id> {
        self.hooks.history(state, parents, entered)
    }

    #[inline(always)]
    fn changed(&mut self, change: Change<M::Id>) {
        match change.step {
            Step::Start => self.link.begin(),
            _ => self.link.post(Entry::Step(change)),
        }
        self.hooks.changed(change);
    }
}
