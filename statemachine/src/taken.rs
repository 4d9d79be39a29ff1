//! How a hook's answer gets to the manager.

use crate::action::Action;
use crate::{Machine, Next, StateId};

/// Where a hook's edge waits for the manager. It is filled in place, so that a hook which stays
/// moves nothing, however large the machine's states are.
pub type Taken<M> = Option<Action<M>>;

/// Whether an update hook's answer ends the call.
#[inline(always)]
pub fn took_edge<M: Machine, S>(next: Next<M, S>, taken: &mut Taken<M>) -> bool {
    match next {
        Next::Taking(action, _) => {
            *taken = Some(action);
            true
        }
        Next::Staying | Next::Passing => false,
    }
}

/// Whether an event hook's answer ends the call.
#[inline(always)]
pub fn handled<M: Machine, S>(next: Next<M, S>, taken: &mut Taken<M>) -> bool {
    matches!(next, Next::Staying) || took_edge(next, taken)
}

/// The edge, if any, that a `receive` hook answers with.
#[inline]
pub fn into_taken<M: Machine, S>(next: Next<M, S>) -> Taken<M> {
    match next {
        Next::Taking(action, _) => Some(action),
        Next::Staying | Next::Passing => None,
    }
}

/// Whether each state's hook should be called from a frame of its own.
///
/// A debug build gives every temporary its own room. With the calls inlined, the manager's frame
/// would hold a few `Next` values for each state, which is fastest but could overflow the stack.
pub const fn is_bulky<M: Machine>() -> bool {
    size_of::<Action<M>>().saturating_mul(M::Id::ALL.len()) > 2048
}
