//! How the stack calls hooks whose signatures it does not know.

use crate::taken::Taken;
use crate::{Change, Machine};

/// The states under one that is being called, bottom first. Its lending parents are among them.
pub type Slots<M> = [Option<M>];

/// The hooks that take part in a step, bound to the context of one call.
#[doc(hidden)]
pub trait Driver<M: Machine, E> {
    fn enter(&mut self, state: &mut M, under: &mut Slots<M>);
    fn exit(&mut self, state: &mut M, under: &mut Slots<M>);
    fn pause(&mut self, state: &mut M, under: &mut Slots<M>);
    fn resume(&mut self, state: &mut M, under: &mut Slots<M>);
    fn receive(
        &mut self,
        state: &mut M,
        under: &mut Slots<M>,
        value: M::Payload,
    ) -> Result<Taken<M>, E>;
    fn changed(&mut self, change: Change<M::Id>);
}

/// Binds generated closures to a context.
///
/// Generated code cannot implement `Driver` itself: an impl would have to name the context's
/// lifetimes, which users elide, and its `impl Trait` types. A closure infers both.
#[inline(always)]
pub fn driver<M: Machine, E, C>(
    context: C,
    enter: impl Fn(&mut M, &mut Slots<M>, &mut C),
    exit: impl Fn(&mut M, &mut Slots<M>, &mut C),
    pause: impl Fn(&mut M, &mut Slots<M>, &mut C),
    resume: impl Fn(&mut M, &mut Slots<M>, &mut C),
    receive: impl Fn(&mut M, &mut Slots<M>, M::Payload, &mut C) -> Result<Taken<M>, E>,
    changed: impl Fn(Change<M::Id>, &mut C),
) -> impl Driver<M, E> {
    Closures {
        context,
        enter,
        exit,
        pause,
        resume,
        receive,
        changed,
    }
}

struct Closures<C, Enter, Exit, Pause, Resume, Receive, Changed> {
    context: C,
    enter: Enter,
    exit: Exit,
    pause: Pause,
    resume: Resume,
    receive: Receive,
    changed: Changed,
}

impl<M: Machine, E, C, Enter, Exit, Pause, Resume, Receive, Changed> Driver<M, E>
    for Closures<C, Enter, Exit, Pause, Resume, Receive, Changed>
where
    Enter: Fn(&mut M, &mut Slots<M>, &mut C),
    Exit: Fn(&mut M, &mut Slots<M>, &mut C),
    Pause: Fn(&mut M, &mut Slots<M>, &mut C),
    Resume: Fn(&mut M, &mut Slots<M>, &mut C),
    Receive: Fn(&mut M, &mut Slots<M>, M::Payload, &mut C) -> Result<Taken<M>, E>,
    Changed: Fn(Change<M::Id>, &mut C),
{
    #[inline(always)]
    fn enter(&mut self, state: &mut M, under: &mut Slots<M>) {
        (self.enter)(state, under, &mut self.context);
    }

    #[inline(always)]
    fn exit(&mut self, state: &mut M, under: &mut Slots<M>) {
        (self.exit)(state, under, &mut self.context);
    }

    #[inline(always)]
    fn pause(&mut self, state: &mut M, under: &mut Slots<M>) {
        (self.pause)(state, under, &mut self.context);
    }

    #[inline(always)]
    fn resume(&mut self, state: &mut M, under: &mut Slots<M>) {
        (self.resume)(state, under, &mut self.context);
    }

    #[inline(always)]
    fn receive(
        &mut self,
        state: &mut M,
        under: &mut Slots<M>,
        value: M::Payload,
    ) -> Result<Taken<M>, E> {
        (self.receive)(state, under, value, &mut self.context)
    }

    #[inline(always)]
    fn changed(&mut self, change: Change<M::Id>) {
        (self.changed)(change, &mut self.context);
    }
}
