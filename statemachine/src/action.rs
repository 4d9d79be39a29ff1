//! The parts of a `Next`. Its constructors have checked the edge.

use crate::{Machine, Step};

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
    PopWith(M::Payload),
    Quit(M::Output),
}

/// A hook's answer, with the state that gave it as a value and not as a type. So one place on the
/// stack serves the hooks of all states.
#[doc(hidden)]
#[repr(u8)]
pub enum Reply<M: Machine> {
    None,
    Entering(M::Id, Verb, M::Id, M),
    Taking(M::Id, Action<M>),
}

impl<M: Machine> Reply<M> {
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
            Self::Pop | Self::PopWith(_) => Step::Pop,
            Self::Quit(_) => Step::Quit,
        }
    }
}

impl<M: Machine<Payload: Clone, Output: Clone>> Clone for Action<M> {
    fn clone(&self) -> Self {
        match self {
            Self::Convert(target, with, convert) => Self::Convert(*target, with.clone(), *convert),
            Self::Pop => Self::Pop,
            Self::PopWith(value) => Self::PopWith(value.clone()),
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
            (Self::PopWith(a), Self::PopWith(b)) => a == b,
            (Self::Quit(a), Self::Quit(b)) => a == b,
            _ => false,
        }
    }
}
