//! The bounds that stand for declared edges.
//!
//! Each bound is on the source. Were it on the target, rustc would infer the source from a lone
//! impl and report mismatched types instead of the messages below.

use crate::held::Held;
use crate::{Machine, State};

/// The state declares `goto(T)`.
///
/// The macro implements this and the other `Can..` traits. Name them in a helper that several
/// states share:
///
/// ```
/// use statemachine::{CanGoto, Next, machine};
///
/// #[machine(update(on_ground: bool))]
/// enum Player {
///     #[state(initial, goto(Fall))]
///     Idle,
///     #[state(initial, goto(Fall))]
///     Walk,
///     Fall,
/// }
///
/// fn fall_off<S: CanGoto<Player, Fall>>(on_ground: bool) -> Next<Player, S> {
///     if on_ground { Next::stay() } else { Next::goto(Fall) }
/// }
///
/// impl PlayerHooks for Idle {
///     fn update(&mut self, on_ground: bool) -> Next<Player, Self> {
///         fall_off(on_ground)
///     }
/// }
/// # impl PlayerHooks for Walk {}
/// ```
///
/// Implementing one by hand voids the compiler's proofs. The manager then panics where the stack
/// would underflow or overflow.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `goto` edge to `{T}`",
    label = "`{M}` does not declare this step",
    note = "add `#[state(goto({T}))]` to the variant of `{Self}`",
    note = "if you wrote `{M}::` before the state's name, leave it out"
)]
pub trait CanGoto<M: Machine, T>: State<M> + Target<M, T> {}

/// The state declares `push(T)`. See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `push` edge to `{T}`",
    label = "`{M}` does not declare this step",
    note = "add `#[state(push({T}))]` to the variant of `{Self}`",
    note = "if you wrote `{M}::` before the state's name, leave it out"
)]
pub trait CanPush<M: Machine, T>: State<M> + Target<M, T> {}

/// The state declares `reset(T)`. See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `reset` edge to `{T}`",
    label = "`{M}` does not declare this step",
    note = "add `#[state(reset({T}))]` to the variant of `{Self}`",
    note = "if you wrote `{M}::` before the state's name, leave it out"
)]
pub trait CanReset<M: Machine, T>: State<M> + Target<M, T> {}

/// The state declares a plain `pop`. See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `pop` edge without a value",
    label = "`{M}` does not declare this step",
    note = "add `#[state(pop)]` to the variant of `{Self}`; for a declared `pop(T)`, call `Next::pop_with`"
)]
pub trait CanPop<M: Machine>: State<M> {}

/// The state declares `pop(T)`. See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `pop` edge that carries `{T}`",
    label = "`{M}` does not declare this step",
    note = "pop a type that `{Self}` declares, or add `#[state(pop({T}))]` to its variant"
)]
pub trait CanPopWith<M: Machine, T>: State<M> {
    #[doc(hidden)]
    const EDGE: u32 = crate::graph::NO_EDGE;

    #[doc(hidden)]
    fn pack(value: T) -> M::Payload;

    #[doc(hidden)]
    fn peek(payload: &M::Payload) -> Option<&T>;
}

/// The state declares `quit`. See [`CanGoto`] for how to use such a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `quit` edge",
    label = "`{M}` does not declare this step",
    note = "add `#[state(quit)]` to the variant of `{Self}`"
)]
pub trait CanQuit<M: Machine>: State<M> {}

/// The machine's `output` is `T`, which is `()` unless it declares another.
#[diagnostic::on_unimplemented(
    message = "the output of `{Self}` is not `{T}`",
    label = "this quits with `{T}`",
    note = "pass `quit_with` the type that `#[machine(output = ..)]` declares, or declare `output = {T}`"
)]
pub trait QuitsWith<T>: Machine {
    #[doc(hidden)]
    fn pack(output: T) -> Self::Output;

    #[doc(hidden)]
    fn unpack(output: Self::Output) -> T;
}

/// The state is declared `initial`, so the manager's `start` accepts it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an initial state of `{M}`",
    label = "the machine cannot start here",
    note = "start at another state, or add `#[state(initial)]` to the variant of `{Self}`",
    note = "if you wrote `{M}::` before the state's name, leave it out"
)]
pub trait Initial<M: Machine>: State<M> {}

/// Says that `T` is a state. With `T: State<M>` on the constructors instead of this supertrait:
///
/// ```text
/// Next::goto(ScreenId::Menu)
/// error: `Playing` has no `goto` edge to `ScreenId`
/// error: `ScreenId` is not a state of `Screen`
/// ```
#[doc(hidden)]
pub trait Target<M: Machine, T> {
    /// The index of `T`.
    const TARGET: usize;

    fn target_into_enum(target: T) -> M;
}

impl<M: Machine, S, T: State<M>> Target<M, T> for S {
    const TARGET: usize = T::INDEX;

    #[inline(always)]
    fn target_into_enum(target: T) -> M {
        target.into_enum()
    }
}

/// A target that every state has, and nobody can build. Without it, rustc infers the target from a
/// state's only edge, and blames the argument:
///
/// ```text
/// #[state(goto(Playing))] Menu,
/// Next::goto(Paused)
/// error: mismatched types: expected `Playing`, found `Paused`
/// ```
pub enum Nowhere {}

macro_rules! lead_nowhere {
    ($($Can:ident),*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<M: Machine, S: State<M>> $Can<M, Nowhere> for S where Nowhere: State<M> {}
    )*};
}

lead_nowhere!(CanGoto, CanPush, CanReset);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<M: Machine> State<M> for Nowhere
where
    Self: Held<M>,
{
    const INDEX: usize = 0;

    fn into_enum(self) -> M {
        match self {}
    }
}
