use crate::action::{Action, Verb};
use crate::graph::edge_for;
use crate::route::Route;
use crate::{Machine, Next, QuitsWith, State, Step};

/// Takes the edges of `#[machine(any(..))]` from outside, for whichever state is on top.
///
/// ```
/// use statemachine::{AnyState, Status, machine};
///
/// #[machine(any(goto(Dead)))]
/// enum Enemy {
///     #[state(initial)]
///     Patrol,
///     Dead,
/// }
///
/// let mut enemy = EnemyMachine::start(Patrol);
/// assert_eq!(enemy.apply(AnyState::goto(Dead)), Status::Changed);
///
/// // The target lacks the edge, unless it declares the same one to itself.
/// assert_eq!(enemy.apply(AnyState::goto(Dead)), Status::Refused);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyState {}

impl AnyState {
    /// Replaces the top state with `target`, beneath any overlays. Needs `any(goto(T))`.
    #[inline]
    pub fn goto<M: Machine, T: AnyGoto<M>>(target: T) -> Next<M, Self> {
        let route = const { Route::of_hook::<M>(None, Verb::Goto, T::INDEX) };
        Next::Entering(route, target.into_enum())
    }

    /// Opens the overlay `target` on top of the whole stack, and closes nothing. Needs
    /// `any(push(T))`. It is refused while that overlay is open.
    #[inline]
    pub fn push<M: Machine, T: AnyPush<M>>(target: T) -> Next<M, Self> {
        let route = const { Route::of_hook::<M>(None, Verb::Push, T::INDEX) };
        Next::Entering(route, target.into_enum())
    }

    /// Exits the whole stack, and starts over at `target`. Needs `any(reset(T))`.
    #[inline]
    pub fn reset<M: Machine, T: AnyReset<M>>(target: T) -> Next<M, Self> {
        let route = const { Route::of_hook::<M>(None, Verb::Reset, T::INDEX) };
        Next::Entering(route, target.into_enum())
    }

    /// Exits the whole stack, and stops. Needs `any(quit)`, and a machine whose output is `()`.
    #[inline]
    pub fn quit<M: AnyQuit + QuitsWith<()>>() -> Next<M, Self> {
        Self::quit_with(())
    }

    /// Exits the whole stack, stops, and hands the caller `output`. Needs `any(quit)`.
    #[inline]
    pub fn quit_with<M: AnyQuit + QuitsWith<T>, T>(output: T) -> Next<M, Self> {
        Next::taking(const { edge_for::<M>(None, Step::Quit, None) }, Action::Quit(M::pack(output)))
    }
}

/// The machine `M` declares `any(goto(Self))`.
#[diagnostic::on_unimplemented(
    message = "no `goto` edge leads from any state to `{Self}`",
    label = "the machine does not declare this step",
    note = "add `any(goto({Self}))` to `#[machine(..)]`"
)]
pub trait AnyGoto<M: Machine>: State<M> {}

/// The machine `M` declares `any(push(Self))`.
#[diagnostic::on_unimplemented(
    message = "no `push` edge leads from any state to `{Self}`",
    label = "the machine does not declare this step",
    note = "add `any(push({Self}))` to `#[machine(..)]`"
)]
pub trait AnyPush<M: Machine>: State<M> {}

/// The machine `M` declares `any(reset(Self))`.
#[diagnostic::on_unimplemented(
    message = "no `reset` edge leads from any state to `{Self}`",
    label = "the machine does not declare this step",
    note = "add `any(reset({Self}))` to `#[machine(..)]`"
)]
pub trait AnyReset<M: Machine>: State<M> {}

/// The machine declares `any(quit)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `quit` edge from any state",
    label = "`{Self}` does not declare this step",
    note = "add `any(quit)` to `#[machine(..)]`"
)]
pub trait AnyQuit: Machine {}
