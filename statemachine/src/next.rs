use core::fmt::{self, Debug};
use core::marker::PhantomData;

use crate::action::{Action, Conversion};
use crate::convert::Checked;
use crate::{
    CanGoto, CanGotoInto, CanGotoWith, CanPop, CanPopWith, CanPush, CanQuit, CanReset, Machine,
    Payload, QuitsWith, State, Step,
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
/// # impl PlayerHooks for Jump {}
///
/// assert_eq!(Idle.update(false).step(), None);
///
/// let next = Idle.update(true);
/// assert_eq!(next.step(), Some(Step::Goto));
/// assert_eq!(next.target::<Jump>().map(|jump| jump.speed), Some(4));
/// ```
// An enum, since a struct around one would be copied whole by every `stay` in a debug build.
// For the same reason the commonest edge has a variant of its own, and the tag is a plain byte.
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
    Going(M),
    #[doc(hidden)]
    #[non_exhaustive]
    Taking(Action<M>, PhantomData<fn() -> S>),
}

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
        Self::Going(S::target_into_enum(target))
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
    /// # impl ScreenHooks for GameOver {}
    /// ```
    #[inline]
    pub fn goto_into<T>() -> Self where S: CanGotoInto<M, T> {
        Self::taking(Action::Convert(Conversion {
            target: S::TARGET,
            payload: None,
            convert: S::convert,
        }))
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
    /// # impl ScreenHooks for GameOver {}
    /// ```
    #[inline]
    pub fn goto_with<T>(payload: impl Payload<Checked<M, S, T>, S, T>) -> Self where S: CanGotoWith<M, T> {
        Self::taking(Action::Convert(Conversion {
            target: S::TARGET,
            payload: Some(payload.pack()),
            convert: S::convert,
        }))
    }

    /// Pauses this state, and puts `target` above it. Needs `push(T)`.
    #[inline]
    pub fn push<T>(target: T) -> Self where S: CanPush<M, T> {
        Self::Taking(Action::Push(S::target_into_enum(target)), PhantomData)
    }

    /// Leaves this state, and resumes the one below. Needs `pop`.
    #[inline]
    pub fn pop() -> Self where S: CanPop<M> {
        Self::taking(Action::Pop(None))
    }

    /// Leaves this state, and hands `value` to the `receive` hook of the state that pushed.
    /// Needs `pop(T)`.
    #[inline]
    pub fn pop_with<T>(value: T) -> Self where S: CanPopWith<M, T> {
        Self::taking(Action::Pop(Some(S::pack(value))))
    }

    /// Exits the whole stack, and starts over at `target`. Needs `reset(T)`.
    #[inline]
    pub fn reset<T>(target: T) -> Self where S: CanReset<M, T> {
        Self::Taking(Action::Reset(S::target_into_enum(target)), PhantomData)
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
        Self::taking(Action::Quit(M::pack(output)))
    }

    #[inline(always)]
    pub(crate) fn taking(action: Action<M>) -> Self {
        Self::Taking(action, PhantomData)
    }
}

/// Questions, for testing a state alone.
impl<M: Machine, S> Next<M, S> {
    /// The kind of step. `None` for [`stay`](Self::stay) and [`pass`](Self::pass).
    #[must_use]
    pub fn step(&self) -> Option<Step> {
        match self {
            Self::Staying | Self::Passing => None,
            Self::Going(_) => Some(Step::Goto),
            Self::Taking(action, _) => Some(action.step()),
        }
    }

    /// Whether this is [`pass`](Self::pass).
    #[must_use]
    pub const fn is_pass(&self) -> bool {
        matches!(self, Self::Passing)
    }

    /// Which state a `goto`, `push` or `reset` names.
    #[must_use]
    pub fn target_id(&self) -> Option<M::Id> {
        match self {
            Self::Taking(Action::Convert(conversion), _) => Some(conversion.target),
            _ => self.built_target().map(M::id),
        }
    }

    /// The state that a `goto`, `push` or `reset` carries, if it is a `T`.
    ///
    /// `None` for [`goto_into`](Self::goto_into) and [`goto_with`](Self::goto_with), whose target
    /// is yet to be built.
    #[must_use]
    pub fn target<T: State<M>>(&self) -> Option<&T> {
        T::from_enum_ref(self.built_target()?)
    }

    /// The value that [`pop_with`](Self::pop_with) carries, if it is a `T`.
    #[must_use]
    pub fn popped<T>(&self) -> Option<&T>
    where
        S: CanPopWith<M, T>,
    {
        match self {
            Self::Taking(Action::Pop(Some(payload)), _) => S::peek(payload),
            _ => None,
        }
    }

    fn built_target(&self) -> Option<&M> {
        match self {
            Self::Going(target) | Self::Taking(Action::Push(target) | Action::Reset(target), _) => {
                Some(target)
            }
            _ => None,
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn into_action(self) -> Option<Action<M>> {
        match self {
            Self::Staying | Self::Passing => None,
            Self::Going(target) => Some(Action::Goto(target)),
            Self::Taking(action, _) => Some(action),
        }
    }
}

/// Shows the step and the target's name, so it asks nothing of the states or payloads.
impl<M: Machine, S> Debug for Next<M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.step(), self.target_id()) {
            (Some(step), Some(target)) => write!(f, "Next::{step}({target})"),
            (Some(step), None) => write!(f, "Next::{step}"),
            (None, _) if self.is_pass() => f.write_str("Next::pass"),
            (None, _) => f.write_str("Next::stay"),
        }
    }
}

/// Holds when the machine's states, payloads and output are all `Clone`.
impl<M: Machine<Payload: Clone, Output: Clone> + Clone, S> Clone for Next<M, S> {
    fn clone(&self) -> Self {
        match self {
            Self::Staying => Self::Staying,
            Self::Passing => Self::Passing,
            Self::Going(target) => Self::Going(target.clone()),
            Self::Taking(action, _) => Self::taking(action.clone()),
        }
    }
}

/// Holds when the machine's states, payloads and output are all `PartialEq`.
impl<M: Machine<Payload: PartialEq, Output: PartialEq> + PartialEq, S> PartialEq for Next<M, S> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Staying, Self::Staying) | (Self::Passing, Self::Passing) => true,
            (Self::Going(a), Self::Going(b)) => a == b,
            (Self::Taking(a, _), Self::Taking(b, _)) => a == b,
            _ => false,
        }
    }
}

impl<M: Machine<Payload: Eq, Output: Eq> + Eq, S> Eq for Next<M, S> {}
