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

macro_rules! post_and_call {
    ($($hook:ident: $moment:ident),*) => {$(
        #[inline(always)]
        fn $hook(&mut self, state: &mut M) {
            self.link.post(Entry::State(Moment::$moment, state.id()));
            self.hooks.$hook(state);
        }
    )*};
}

impl<M: Machine, E, S, D: Driver<M, E>> Driver<M, E> for Posting<'_, M::Id, S, D> {
    post_and_call!(enter: Enter, exit: Exit, pause: Pause, resume: Resume);

    #[inline(always)]
    fn lend(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        self.link.post(Entry::State(moment, state.id()));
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
        match change.step {
            Step::Start => self.link.begin(),
            _ => self.link.post(Entry::Step(change)),
        }
        self.hooks.changed(change);
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        self.hooks.listens() || self.link.is_heard()
    }
}
