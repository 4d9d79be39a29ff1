//! The parts of a `Next`. Its constructors have checked the edge.

use crate::{Machine, Next, State, Step};

/// The kinds of edge that carry a whole state.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Verb {
    Goto,
    Push,
    Reset,
}

/// Any other edge, with all that it carries.
#[doc(hidden)]
#[repr(u8)]
pub enum Action<M: Machine> {
    /// A `goto` whose target is built from the source, once that has exited.
    Convert(M::Id, Option<M::Payload>, fn(M, Option<M::Payload>) -> M),
    Pop,
    /// With the edge's index, since one state can have several.
    PopWith(u32, M::Payload),
    Quit(M::Output),
}

/// A hook's answer, with the state that gave it as a value and not as a type. So one place on the
/// stack serves the hooks of all states.
#[doc(hidden)]
#[repr(u8)]
pub enum Reply<M: Machine> {
    None,
    Entering(Origin<M::Id>, Verb, M),
    Taking(Origin<M::Id>, Action<M>),
}

/// Who takes an edge, and why.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Origin<Id> {
    pub by: Id,
    pub cause: Cause,
}

/// One of the constants, or else the index of a hook in `Machine::HOOKS`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub struct Cause(pub u16);

impl Cause {
    pub const AFTER: Self = Self(u16::MAX);
    pub const DECIDE: Self = Self(u16::MAX - 1);
    pub const RECEIVE: Self = Self(u16::MAX - 2);
    pub(crate) const APPLY: Self = Self(u16::MAX - 3);
    pub(crate) const ANY_STATE: Self = Self(u16::MAX - 4);

    #[inline]
    pub(crate) fn name<M: Machine>(self) -> &'static str {
        match self {
            Self::AFTER => "after",
            Self::DECIDE => "decide",
            Self::RECEIVE => "receive",
            Self::APPLY | Self::ANY_STATE => "apply",
            Self(hook) => M::HOOKS[usize::from(hook)],
        }
    }
}

impl<M: Machine> Reply<M> {
    /// Takes the answer of a timer, in a frame of its own, and says that the hook goes no further.
    pub fn fire<S: State<M>>(&mut self, next: impl FnOnce() -> Next<M, S>) -> bool {
        *self = next().into_reply(Origin { by: S::ID, cause: Cause::AFTER });
        false
    }

    pub(crate) fn take(&mut self) -> Self {
        core::mem::replace(self, Self::None)
    }
}

impl Verb {
    pub(crate) fn step(self) -> Step {
        match self {
            Self::Goto => Step::Goto,
            Self::Push => Step::Push,
            Self::Reset => Step::Reset,
        }
    }
}

impl<M: Machine> Action<M> {
    pub(crate) fn step(&self) -> Step {
        match self {
            Self::Convert(..) => Step::Goto,
            Self::Pop | Self::PopWith(..) => Step::Pop,
            Self::Quit(_) => Step::Quit,
        }
    }
}

impl<M: Machine<Payload: Clone, Output: Clone>> Clone for Action<M> {
    fn clone(&self) -> Self {
        match self {
            Self::Convert(target, with, convert) => Self::Convert(*target, with.clone(), *convert),
            Self::Pop => Self::Pop,
            Self::PopWith(edge, value) => Self::PopWith(*edge, value.clone()),
            Self::Quit(output) => Self::Quit(output.clone()),
        }
    }
}

impl<M: Machine<Payload: PartialEq, Output: PartialEq>> PartialEq for Action<M> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            // For one source, the target and the payload decide which function converts.
            (Self::Convert(a, p, _), Self::Convert(b, q, _)) => (a, p) == (b, q),
            (Self::Pop, Self::Pop) => true,
            (Self::PopWith(_, a), Self::PopWith(_, b)) => a == b,
            (Self::Quit(a), Self::Quit(b)) => a == b,
            _ => false,
        }
    }
}
