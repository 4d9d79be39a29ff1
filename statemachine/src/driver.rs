//! How the stack calls hooks whose signatures it does not know.

use crate::action::Reply;
use crate::stack::Slot;
use crate::{Change, Machine};

/// A run of states on the stack, bottom first, such as the parents of one that is being called.
pub type Slots<M> = [Slot<M>];

/// What can happen to a state in a step: one for each of the hooks of these names.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Moment {
    Enter,
    Exit,
    Pause,
    Resume,
}

impl Moment {
    pub const ALL: [Self; 4] = [Self::Enter, Self::Exit, Self::Pause, Self::Resume];
}

/// The hooks that take part in a step, bound to the context of one call.
///
/// A machine that lends calls `lend` in place of the first four. They do without the parents, since
/// a debug build passes two pointers to a closure in half the time of more.
#[doc(hidden)]
pub trait Driver<M: Machine, E> {
    fn enter(&mut self, state: &mut M);
    fn exit(&mut self, state: &mut M);
    fn pause(&mut self, state: &mut M);
    fn resume(&mut self, state: &mut M);
    fn lend(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>);
    fn receive(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        value: M::Payload,
        reply: &mut Reply<M>,
    ) -> Result<bool, E>;
    fn decide(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        reply: &mut Reply<M>,
    ) -> Result<bool, E>;
    fn changed(&mut self, change: Change<M::Id>);

    /// Whether `changed` has any use for the steps that take an edge, which must be searched for.
    #[inline(always)]
    fn listens(&self) -> bool {
        M::OBSERVED
    }
}

/// Binds generated closures to a context.
///
/// Generated code cannot implement `Driver` itself: an impl would have to name the context's
/// lifetimes, which users elide, and its `impl Trait` types. A closure infers both.
#[inline(always)]
#[expect(clippy::too_many_arguments, reason = "one for each hook")]
pub fn driver<M: Machine, E, C>(
    context: C,
    enter: impl Fn(&mut M, &mut C),
    exit: impl Fn(&mut M, &mut C),
    pause: impl Fn(&mut M, &mut C),
    resume: impl Fn(&mut M, &mut C),
    lend: impl Fn(Moment, &mut M, &mut Slots<M>, &mut C),
    receive: impl Fn(&mut M, &mut Slots<M>, M::Payload, &mut Reply<M>, &mut C) -> Result<bool, E>,
    decide: impl Fn(&mut M, &mut Slots<M>, &mut Reply<M>, &mut C) -> Result<bool, E>,
    changed: impl Fn(Change<M::Id>, &mut C),
) -> impl Driver<M, E> {
    Closures { context, enter, exit, pause, resume, lend, receive, decide, changed }
}

struct Closures<C, Enter, Exit, Pause, Resume, Lend, Receive, Decide, Changed> {
    context: C,
    enter: Enter,
    exit: Exit,
    pause: Pause,
    resume: Resume,
    lend: Lend,
    receive: Receive,
    decide: Decide,
    changed: Changed,
}

macro_rules! call_closures {
    ($($hook:ident),*) => {$(
        #[inline(always)]
        fn $hook(&mut self, state: &mut M) {
            (self.$hook)(state, &mut self.context);
        }
    )*};
}

impl<M: Machine, E, C, Enter, Exit, Pause, Resume, Lend, Receive, Decide, Changed> Driver<M, E>
    for Closures<C, Enter, Exit, Pause, Resume, Lend, Receive, Decide, Changed>
where
    Enter: Fn(&mut M, &mut C),
    Exit: Fn(&mut M, &mut C),
    Pause: Fn(&mut M, &mut C),
    Resume: Fn(&mut M, &mut C),
    Lend: Fn(Moment, &mut M, &mut Slots<M>, &mut C),
    Receive: Fn(&mut M, &mut Slots<M>, M::Payload, &mut Reply<M>, &mut C) -> Result<bool, E>,
    Decide: Fn(&mut M, &mut Slots<M>, &mut Reply<M>, &mut C) -> Result<bool, E>,
    Changed: Fn(Change<M::Id>, &mut C),
{
    call_closures!(enter, exit, pause, resume);

    #[inline(always)]
    fn lend(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        (self.lend)(moment, state, parents, &mut self.context);
    }

    #[inline(always)]
    fn receive(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        value: M::Payload,
        reply: &mut Reply<M>,
    ) -> Result<bool, E> {
        (self.receive)(state, parents, value, reply, &mut self.context)
    }

    #[inline(always)]
    fn decide(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        reply: &mut Reply<M>,
    ) -> Result<bool, E> {
        (self.decide)(state, parents, reply, &mut self.context)
    }

    #[inline(always)]
    fn changed(&mut self, change: Change<M::Id>) {
        (self.changed)(change, &mut self.context);
    }
}
