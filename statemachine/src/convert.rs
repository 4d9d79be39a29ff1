//! The bounds of the gotos that build the new state out of the old one.

use crate::__private::off_the_graph;
use crate::{CanGoto, Machine, State};

/// The state declares `goto(T)`, and `T` implements `From<Self>`.
///
/// See [`CanGoto`] for how to use such a bound.
pub trait CanGotoInto<M: Machine, T>: State<M> {
    #[doc(hidden)]
    const TARGET: M::Id;

    #[doc(hidden)]
    fn convert(old: M, payload: Option<M::Payload>) -> M;
}

impl<M, S, T> CanGotoInto<M, T> for S
where
    M: Leaves<S, T>,
    S: State<M>,
    T: BuiltFrom<S>,
{
    const TARGET: M::Id = M::TARGET;

    #[inline]
    fn convert(old: M, _: Option<M::Payload>) -> M {
        match S::from_enum(old) {
            Some(old) => M::target_into_enum(T::built_from(old)),
            None => off_the_graph(),
        }
    }
}

/// The state declares `goto(T(P))` for some payload type `P`.
///
/// See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `goto` edge that carries a payload to `{T}`",
    label = "`{M}` does not declare this step",
    note = "add `#[state(goto({T}(Payload)))]` to the variant of `{Self}`, with the type of your payload"
)]
pub trait CanGotoWith<M: Machine, T>: CanGoto<M, T> {
    /// `Self`. Looking up the payload through it means that a missing edge is one error, not two.
    #[doc(hidden)]
    type Source;

    #[doc(hidden)]
    fn convert(old: M, payload: Option<M::Payload>) -> M;
}

/// The type that state `S` declares in `goto(T(Self))`.
#[diagnostic::on_unimplemented(
    message = "the `goto` edge from `{S}` to `{T}` does not carry `{Self}`",
    label = "wrong type of payload",
    note = "pass the type that `{S}` declares in `goto({T}(..))`, or declare `goto({T}({Self}))`"
)]
pub trait Payload<M: Machine, S, T> {
    #[doc(hidden)]
    fn pack(self) -> M::Payload;
}

/// The machine has an error in its attributes, so it will never run.
pub trait Spoiled: Machine {}

/// Any payload will do then, so that the error stays the only one.
#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<M: Spoiled, S, T, P> Payload<M, S, T> for P {
    fn pack(self) -> M::Payload {
        off_the_graph()
    }
}

/// `S` declares a `goto` to `T` on which it exits, as it does unless `T` is its descendant.
#[diagnostic::on_unimplemented(
    message = "`{S}` has no `goto` edge that leaves it for `{T}`",
    label = "this would use up `{S}` to build `{T}`",
    note = "a parent stays while its children run: for one of those, call `Next::goto`",
    note = "for any other state, add `#[state(goto({T}))]` to the variant of `{S}`"
)]
#[doc(hidden)]
pub trait Leaves<S, T>: Machine {
    const TARGET: Self::Id;

    fn target_into_enum(target: T) -> Self;
}

/// `From`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be built from `{Parts}`",
    label = "the next state is built with `From`",
    note = "write `impl From<{Parts}> for {Self}`"
)]
#[doc(hidden)]
pub trait BuiltFrom<Parts> {
    fn built_from(parts: Parts) -> Self;
}

#[diagnostic::do_not_recommend]
impl<Parts, T: From<Parts>> BuiltFrom<Parts> for T {
    #[inline]
    fn built_from(parts: Parts) -> Self {
        Self::from(parts)
    }
}
