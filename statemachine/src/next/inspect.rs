//! Looking into a `Next`, comparing and cloning it.

use core::fmt::{self, Debug};

use super::Next;
use crate::action::Action;
use crate::{CanPopWith, Machine, State, Step};

/// Questions, for testing a state alone.
impl<M: Machine, S> Next<M, S> {
    /// The kind of step. `None` for [`stay`](Self::stay) and [`pass`](Self::pass).
    #[must_use]
    pub fn step(&self) -> Option<Step> {
        match self {
            Self::Staying | Self::Passing => None,
            Self::Entering(route, _) => Some(route.verb.step()),
            Self::Taking(_, action, _) => Some(action.step()),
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
            Self::Entering(.., target) => Some(target.id()),
            Self::Taking(_, Action::Convert(id, ..), _) => Some(*id),
            Self::Staying | Self::Passing | Self::Taking(..) => None,
        }
    }

    /// The state that a `goto`, `push` or `reset` carries, if it is a `T`.
    ///
    /// `None` for [`goto_into`](Self::goto_into) and [`goto_with`](Self::goto_with), whose target
    /// is yet to be built.
    #[must_use]
    pub fn target<T: State<M>>(&self) -> Option<&T> {
        if let Self::Entering(.., target) = self { T::from_enum_ref(target) } else { None }
    }

    /// The value that [`pop_with`](Self::pop_with) carries, if it is a `T`.
    #[must_use]
    pub fn popped<T>(&self) -> Option<&T>
    where
        S: CanPopWith<M, T>,
    {
        match self {
            Self::Taking(_, Action::PopWith(payload), _) => S::peek(payload),
            _ => None,
        }
    }
}

/// Shows the step and the target's name, so it asks nothing of the states or payloads.
impl<M: Machine, S> Debug for Next<M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.step(), self.target_id()) {
            (Some(step), Some(target)) => write!(f, "Next::{step}({target})"),
            (Some(Step::Pop), _) if matches!(self, Self::Taking(_, Action::PopWith(_), _)) => {
                f.write_str("Next::pop_with(..)")
            }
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
            Self::Entering(route, target) => Self::Entering(*route, target.clone()),
            Self::Taking(edge, action, _) => Self::taking(*edge, action.clone()),
        }
    }
}

/// Holds when the machine's states, payloads and output are all `PartialEq`.
impl<M: Machine<Payload: PartialEq, Output: PartialEq> + PartialEq, S> PartialEq for Next<M, S> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Staying, Self::Staying) | (Self::Passing, Self::Passing) => true,
            (Self::Entering(v, a), Self::Entering(w, b)) => v.verb == w.verb && a == b,
            (Self::Taking(_, a, _), Self::Taking(_, b, _)) => a == b,
            _ => false,
        }
    }
}

impl<M: Machine<Payload: Eq, Output: Eq> + Eq, S> Eq for Next<M, S> {}
