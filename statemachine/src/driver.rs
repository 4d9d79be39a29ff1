//! How the stack calls hooks whose signatures it does not know.

use crate::action::Reply;
use crate::stack::Slot;
use crate::{Change, Machine};

/// A run of states on the stack, bottom first, such as the parents of one that is being called.
pub type Slots<M> = [Slot<M>];

/// A state's parents and the context. A debug build passes two pointers to a closure much faster
/// than more.
pub type Call<'a, M, C> = (&'a mut Slots<M>, &'a mut C);

/// The hooks that take part in a step, bound to the context of one call.
#[doc(hidden)]
pub trait Driver<M: Machine, E> {
    fn enter(&mut self, state: &mut M, parents: &mut Slots<M>);
    fn exit(&mut self, state: &mut M, parents: &mut Slots<M>);
    fn pause(&mut self, state: &mut M, parents: &mut Slots<M>);
    fn resume(&mut self, state: &mut M, parents: &mut Slots<M>);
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
}

/// Binds generated closures to a context.
///
/// Generated code cannot implement `Driver` itself: an impl would have to name the context's
/// lifetimes, which users elide, and its `impl Trait` types. A closure infers both.
#[inline(always)]
#[expect(clippy::too_many_arguments, reason = "one for each hook")]
pub fn driver<M: Machine, E, C>(
    context: C,
    enter: impl Fn(&mut M, &mut Call<M, C>),
    exit: impl Fn(&mut M, &mut Call<M, C>),
    pause: impl Fn(&mut M, &mut Call<M, C>),
    resume: impl Fn(&mut M, &mut Call<M, C>),
    receive: impl Fn(&mut M, &mut Slots<M>, M::Payload, &mut Reply<M>, &mut C) -> Result<bool, E>,
    decide: impl Fn(&mut M, &mut Slots<M>, &mut Reply<M>, &mut C) -> Result<bool, E>,
    changed: impl Fn(Change<M::Id>, &mut C),
) -> impl Driver<M, E> {
    Closures { context, enter, exit, pause, resume, receive, decide, changed }
}

struct Closures<C, Enter, Exit, Pause, Resume, Receive, Decide, Changed> {
    context: C,
    enter: Enter,
    exit: Exit,
    pause: Pause,
    resume: Resume,
    receive: Receive,
    decide: Decide,
    changed: Changed,
}

macro_rules! call_closures {
    ($($hook:ident),*) => {$(
        #[inline(always)]
        fn $hook(&mut self, state: &mut M, parents: &mut Slots<M>) {
            (self.$hook)(state, &mut (parents, &mut self.context));
        }
    )*};
}

impl<M: Machine, E, C, Enter, Exit, Pause, Resume, Receive, Decide, Changed> Driver<M, E>
    for Closures<C, Enter, Exit, Pause, Resume, Receive, Decide, Changed>
where
    Enter: Fn(&mut M, &mut Call<M, C>),
    Exit: Fn(&mut M, &mut Call<M, C>),
    Pause: Fn(&mut M, &mut Call<M, C>),
    Resume: Fn(&mut M, &mut Call<M, C>),
    Receive: Fn(&mut M, &mut Slots<M>, M::Payload, &mut Reply<M>, &mut C) -> Result<bool, E>,
    Decide: Fn(&mut M, &mut Slots<M>, &mut Reply<M>, &mut C) -> Result<bool, E>,
    Changed: Fn(Change<M::Id>, &mut C),
{
    call_closures!(enter, exit, pause, resume);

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
