//! The driver that posts each hook of a step before it runs.

use statemachine::__private::{Driver, Moment, Reply, Slots};
use statemachine::{Change, Machine, Step};

use crate::directory::Listed;
use crate::link::{Link, Origin};
use crate::outbox::{News, Topic};

pub struct Posting<'a, Id, D> {
    link: &'a mut Link<Id>,
    hooks: D,
}

impl<Id: Listed> Link<Id> {
    /// Runs the same hooks as `hooks`, and posts each.
    #[inline(always)]
    pub fn around<D>(&mut self, hooks: D) -> Posting<'_, Id, D> {
        Posting { link: self, hooks }
    }

    #[inline(always)]
    fn post_moment(&self, moment: Moment, state: Id) {
        self.offer(Topic::State(moment, state), || News::State(moment, state));
    }
}

macro_rules! post_and_call {
    ($($hook:ident: $moment:ident),*) => {$(
        #[inline(always)]
        fn $hook(&mut self, state: &mut M) {
            self.link.post_moment(Moment::$moment, state.id());
            self.hooks.$hook(state);
        }
    )*};
}

impl<M: Machine<Id: Listed>, E, D: Driver<M, E>> Driver<M, E> for Posting<'_, M::Id, D> {
    post_and_call!(enter: Enter, exit: Exit, pause: Pause, resume: Resume);

    #[inline(always)]
    fn lend(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        self.link.post_moment(moment, state.id());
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
        if change.step == Step::Start && self.link.origin().is_some() {
            self.link.set_origin(Origin::Started);
        }
        self.link.offer(Topic::Steps, || News::Step(change));
        self.hooks.changed(change);
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        self.hooks.listens() || M::Id::directory().may_want(Topic::<M::Id>::Steps.index())
    }
}
