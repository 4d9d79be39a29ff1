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

impl Verb {
    pub(crate) const fn of(step: Step) -> Self {
        match step {
            Step::Goto => Self::Goto,
            Step::Push => Self::Push,
            Step::Reset => Self::Reset,
            Step::Start | Step::Pop | Step::Quit | Step::Stop => unreachable!(),
        }
    }

    #[inline(always)]
    pub(crate) const fn step(self) -> Step {
        match self {
            Self::Goto => Step::Goto,
            Self::Push => Step::Push,
            Self::Reset => Step::Reset,
        }
    }
}

impl<M: Machine> Action<M> {
    #[inline]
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
