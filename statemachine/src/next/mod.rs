mod inspect;

use core::marker::PhantomData;

use crate::action::{Action, Verb};
use crate::convert::{Checked, Payload};
use crate::graph::edge_for;
use crate::route::Route;
use crate::{
    CanGoto, CanGotoInto, CanGotoWith, CanPop, CanPopWith, CanPush, CanQuit, CanReset, Machine,
    QuitsWith, StateId, Step,
};

/// What state `S` of machine `M` does next: stay, or take one of its edges.
///
/// Each constructor compiles only where `S` declares the edge. A `Next` is a plain value that does
/// nothing until a hook returns it, or the manager's `apply` takes it. So a state can keep one for
/// later in a `Box`, and a test can call a hook and look at the answer:
///
/// ```
/// use statemachine::{Next, Step, machine};
///
/// #[machine(update(jump: bool))]
/// enum Player {
///     #[state(initial, goto(Jump))]
///     Idle,
///     Jump { speed: u32 },
/// }
///
/// impl PlayerHooks for Idle {
///     fn update(&mut self, jump: bool) -> Next<Player, Self> {
///         if jump { Next::goto(Jump { speed: 4 }) } else { Next::stay() }
///     }
/// }
///
/// assert_eq!(Idle.update(false).step(), None);
///
/// let next = Idle.update(true);
/// assert_eq!(next.step(), Some(Step::Goto));
/// assert_eq!(next.target::<Jump>().map(|jump| jump.speed), Some(4));
/// ```
// An enum, since a struct around one would be copied whole by every `stay` in a debug build.
// For the same reason the tag is a plain byte, and a target is moved on its own.
// `non_exhaustive` keeps other crates from building the variants.
#[must_use = "a `Next` does nothing until a hook returns it, or `apply` takes it"]
#[non_exhaustive]
#[repr(u8)]
pub enum Next<M: Machine, S> {
    #[doc(hidden)]
    #[non_exhaustive]
    Staying,
    #[doc(hidden)]
    #[non_exhaustive]
    Passing,
    #[doc(hidden)]
    #[non_exhaustive]
    Entering(Route, M),
    #[doc(hidden)]
    #[non_exhaustive]
    Taking(EdgeIndex, Action<M>, PhantomData<fn() -> S>),
}

/// Where the edge is in the graph, which each constructor works out at compile time.
type EdgeIndex = u32;

/// Constructors.
// rustc quotes a signature under each error about it, so each is kept to one line.
#[rustfmt::skip]
impl<M: Machine, S> Next<M, S> {
    /// Changes nothing. An event counts as handled.
    #[inline(always)]
    pub const fn stay() -> Self {
        Self::Staying
    }

    /// Changes nothing. An event goes on to the next state in line.
    #[inline(always)]
    pub const fn pass() -> Self {
        Self::Passing
    }

    /// Replaces this state with `target`. Needs `goto(T)`.
    ///
    /// A state that goes to itself exits and enters again.
    #[inline(always)]
    pub fn goto<T>(target: T) -> Self where S: CanGoto<M, T> {
        let route = const { Route::of_hook::<M>(Some(S::INDEX), Verb::Goto, S::TARGET) };
        Self::Entering(route, S::target_into_enum(target))
    }

    /// Replaces this state with a `T` built from it, so that its data moves across without a
    /// clone. Needs `goto(T)` and `impl From<S> for T`.
    ///
    /// ```
    /// # use statemachine::{Next, machine};
    /// #[machine]
    /// enum Screen {
    ///     #[state(initial, goto(GameOver))]
    ///     Playing { board: Vec<u8> },
    ///     GameOver { board: Vec<u8> },
    /// }
    ///
    /// impl From<Playing> for GameOver {
    ///     fn from(playing: Playing) -> Self {
    ///         Self { board: playing.board }
    ///     }
    /// }
    ///
    /// impl ScreenHooks for Playing {
    ///     fn update(&mut self) -> Next<Screen, Self> {
    ///         Next::goto_into::<GameOver>()
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn goto_into<T>() -> Self where S: CanGotoInto<M, T> {
        let edge = const { edge_for::<M>(Some(S::INDEX), Step::Goto, Some(S::TARGET)) };
        Self::taking(edge, Action::Convert(M::Id::ALL[S::TARGET], None, S::convert))
    }

    /// Replaces this state with a `T` built from it and `payload`. Needs `goto(T(P))` and
    /// `impl From<(S, P)> for T`.
    ///
    /// ```
    /// # use statemachine::{Next, machine};
    /// #[machine]
    /// enum Screen {
    ///     #[state(initial, goto(GameOver(bool)))]
    ///     Playing { board: Vec<u8> },
    ///     GameOver { board: Vec<u8>, won: bool },
    /// }
    ///
    /// impl From<(Playing, bool)> for GameOver {
    ///     fn from((playing, won): (Playing, bool)) -> Self {
    ///         Self { board: playing.board, won }
    ///     }
    /// }
    ///
    /// impl ScreenHooks for Playing {
    ///     fn update(&mut self) -> Next<Screen, Self> {
    ///         Next::goto_with::<GameOver>(true)
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn goto_with<T>(payload: impl Payload<Checked<M, S, T>, S, T>) -> Self where S: CanGotoWith<M, T> {
        let edge = const { edge_for::<M>(Some(S::INDEX), Step::Goto, Some(S::TARGET)) };
        Self::taking(edge, Action::Convert(M::Id::ALL[S::TARGET], Some(payload.pack()), S::convert))
    }

    /// Pauses this state, and puts `target` above it. Needs `push(T)`.
    #[inline(always)]
    pub fn push<T>(target: T) -> Self where S: CanPush<M, T> {
        let route = const { Route::of_hook::<M>(Some(S::INDEX), Verb::Push, S::TARGET) };
        Self::Entering(route, S::target_into_enum(target))
    }

    /// Leaves this state, and resumes the one below. Needs `pop`.
    #[inline(always)]
    pub fn pop() -> Self where S: CanPop<M> {
        Self::Taking(const { edge_for::<M>(Some(S::INDEX), Step::Pop, None) }, Action::Pop, PhantomData)
    }

    /// Leaves this state, and hands `value` to the `receive` hook of the state that pushed.
    /// Needs `pop(T)`.
    #[inline]
    pub fn pop_with<T>(value: T) -> Self where S: CanPopWith<M, T> {
        Self::taking(S::EDGE, Action::PopWith(S::pack(value)))
    }

    /// Exits the whole stack, and starts over at `target`. Needs `reset(T)`.
    #[inline]
    pub fn reset<T>(target: T) -> Self where S: CanReset<M, T> {
        let route = const { Route::of_hook::<M>(Some(S::INDEX), Verb::Reset, S::TARGET) };
        Self::Entering(route, S::target_into_enum(target))
    }

    /// Exits the whole stack, and stops. Needs `quit`, and a machine whose output is `()`.
    #[inline]
    pub fn quit() -> Self where S: CanQuit<M>, M: QuitsWith<()> {
        Self::quit_with(())
    }

    /// Exits the whole stack, stops, and hands the caller `output` in
    /// [`Status::Quit`](crate::Status::Quit). Needs `quit`, and `output = T` on the machine.
    #[inline]
    pub fn quit_with<T>(output: T) -> Self where S: CanQuit<M>, M: QuitsWith<T> {
        let edge = const { edge_for::<M>(Some(S::INDEX), Step::Quit, None) };
        Self::taking(edge, Action::Quit(M::pack(output)))
    }

    #[inline(always)]
    pub(crate) fn taking(edge: EdgeIndex, action: Action<M>) -> Self {
        Self::Taking(edge, action, PhantomData)
    }
}
