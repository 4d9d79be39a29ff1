//! How the stack calls hooks whose signatures it does not know.

use core::marker::PhantomData;

use crate::reply::Reply;
use crate::slot::Slots;
use crate::{Change, Machine};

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
/// `parents` are those of the state, if the machine has any that lend.
#[doc(hidden)]
pub trait Driver<M: Machine, E> {
    fn lifecycle(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>);

    fn receive(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        value: M::Payload,
        reply: &mut Reply<M>,
    ) -> Result<bool, E>;

    /// Writes any `entered` child to the `history` of `state`, and gives what that then holds.
    fn history(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        entered: Option<M::Id>,
    ) -> Option<M::Id>;

    fn changed(&mut self, change: Change<M::Id>);
}

/// A [`Driver`] made of generated closures.
///
/// Generated code cannot implement that trait itself: an impl would have to name the context's
/// lifetimes, which users elide, and its `impl Trait` types. A closure infers both.
#[doc(hidden)]
pub struct Closures<M: Machine, E, C, Lifecycle, Receive, History, Changed>
where
    Lifecycle: Fn(Moment, &mut M, &mut Slots<M>, &mut C),
    Receive: Fn(&mut M, &mut Slots<M>, M::Payload, &mut Reply<M>, &mut C) -> Result<bool, E>,
    History: Fn(&mut M, &mut Slots<M>, Option<M::Id>, &mut C) -> Option<M::Id>,
    Changed: Fn(Change<M::Id>, &mut C),
{
    pub types: PhantomData<(M, E)>,
    pub context: C,
    pub lifecycle: Lifecycle,
    pub receive: Receive,
    pub history: History,
    pub changed: Changed,
}

impl<M: Machine, E, C, Lifecycle, Receive, History, Changed> Driver<M, E>
    for Closures<M, E, C, Lifecycle, Receive, History, Changed>
where
    Lifecycle: Fn(Moment, &mut M, &mut Slots<M>, &mut C),
    Receive: Fn(&mut M, &mut Slots<M>, M::Payload, &mut Reply<M>, &mut C) -> Result<bool, E>,
    History: Fn(&mut M, &mut Slots<M>, Option<M::Id>, &mut C) -> Option<M::Id>,
    Changed: Fn(Change<M::Id>, &mut C),
{
    #[inline(always)]
    fn lifecycle(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        (self.lifecycle)(moment, state, parents, &mut self.context);
    }

    #[inline]
    fn receive(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        value: M::Payload,
        reply: &mut Reply<M>,
    ) -> Result<bool, E> {
        (self.receive)(state, parents, value, reply, &mut self.context)
    }

    #[inline]
    fn history(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        entered: Option<M::Id>,
    ) -> Option<M::Id> {
        (self.history)(state, parents, entered, &mut self.context)
    }

    #[inline]
    fn changed(&mut self, change: Change<M::Id>) {
        (self.changed)(change, &mut self.context);
    }
}

/// The driver that runs no hook, for a machine that has no context yet.
pub(crate) fn silent<M: Machine>() -> impl Driver<M, ()> {
    Closures {
        types: PhantomData,
        context: (),
        lifecycle: |_, _, _, ()| {},
        receive: |_, _, _, _, ()| Ok(true),
        history: |_, _, _, ()| None,
        changed: |_, ()| {},
    }
}
