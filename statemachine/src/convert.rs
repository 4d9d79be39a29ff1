//! The bounds of the gotos that build the new state out of the old one.
//!
//! Each needs two things: the edge, and a `From` impl or the right payload. The second is looked up
//! through an associated type of the first, so that a missing edge is one error. With two bounds:
//!
//! ```text
//! Next::goto_into::<Paused>()
//! error: `Menu` has no `goto` edge that leaves it for `Paused`
//! error: `Paused` cannot be built from `Menu`
//! ```

use core::marker::PhantomData;

use crate::__private::off_the_graph;
use crate::{CanGoto, Machine, State};

/// The state declares `goto(T)`, and `T` implements `From<Self>`.
///
/// See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `goto` edge that leaves it for `{T}`",
    label = "this would use up `{Self}` to build `{T}`",
    note = "add `#[state(goto({T}))]` to the variant of `{Self}`",
    note = "a parent stays while its own children run: for one of those, call `Next::goto`"
)]
pub trait CanGotoInto<M: Machine, T>: State<M> {
    #[doc(hidden)]
    const TARGET: usize;

    #[doc(hidden)]
    fn convert(old: M, payload: Option<M::Payload>) -> M;
}

impl<M, S, T> CanGotoInto<M, T> for S
where
    M: ExitsFor<S, T, Target: BuiltFrom<S>>,
    S: State<M>,
{
    const TARGET: usize = M::TARGET;

    #[inline]
    fn convert(old: M, _: Option<M::Payload>) -> M {
        match S::from_enum(old) {
            Some(old) => M::target_into_enum(BuiltFrom::built_from(old)),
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
    note = "add `#[state(goto({T}(MyType)))]` to the variant of `{Self}`, with the type of your payload"
)]
pub trait CanGotoWith<M: Machine, T>: CanGoto<M, T> {
    #[doc(hidden)]
    type Proof: Proves<Machine = M>;

    #[doc(hidden)]
    fn convert(old: M, payload: Option<M::Payload>) -> M;
}

/// The type that state `S` declares in `goto(T(Self))`.
#[diagnostic::on_unimplemented(
    message = "the `goto` edge from `{S}` to `{T}` does not carry `{Self}`",
    label = "wrong type of payload",
    note = "pass the type that `{S}` declares in `goto({T}(..))`"
)]
#[doc(hidden)]
pub trait Payload<M: Machine, S, T> {
    #[doc(hidden)]
    fn pack(self) -> M::Payload;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<M: Carries<S, T, P>, S, T, P> Payload<M, S, T> for P {
    #[inline]
    fn pack(self) -> M::Payload {
        M::pack(self)
    }
}

/// [`Payload`], turned round so that the orphan rule lets `P` be a type parameter.
#[doc(hidden)]
pub trait Carries<S, T, P>: Machine {
    fn pack(payload: P) -> Self::Payload;
}

/// `M`, but known only once `S` is known to have the edge.
pub(crate) type Checked<M, S, T> = <<S as CanGotoWith<M, T>>::Proof as Proves>::Machine;

#[doc(hidden)]
pub trait Proves {
    type Machine: Machine;
}

impl<M: Machine> Proves for PhantomData<M> {
    type Machine = M;
}

/// `S` declares a `goto` to `T` on which it exits, as it does unless `T` is its descendant.
#[diagnostic::on_unimplemented(
    message = "`{S}` has no `goto` edge that leaves it for `{T}`",
    label = "this would use up `{S}` to build `{T}`",
    note = "add `#[state(goto({T}))]` to the variant of `{S}`",
    note = "a parent stays while its own children run: for one of those, call `Next::goto`"
)]
#[doc(hidden)]
pub trait ExitsFor<S, T>: Machine {
    /// `T`.
    type Target;

    const TARGET: usize;

    fn target_into_enum(target: Self::Target) -> Self;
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

/// The machine has an error in its attributes, so it will never run. Any payload or conversion will
/// do then, so that the error stays the only one.
pub trait Mistaken: Machine {}

#[diagnostic::do_not_recommend]
impl<M: Mistaken, S, T, P> Carries<S, T, P> for M {
    fn pack(_: P) -> M::Payload {
        off_the_graph()
    }
}

#[diagnostic::do_not_recommend]
impl<M: Mistaken, S, T: State<M>> ExitsFor<S, T> for M {
    type Target = T;

    const TARGET: usize = T::INDEX;

    fn target_into_enum(target: T) -> M {
        target.into_enum()
    }
}
