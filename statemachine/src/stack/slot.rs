//! The room for one state, and what a panic leaves in it.

use super::{Below, Stack};
use crate::held::Sink;
use crate::{Machine, State};

/// The two variants without a state take no room, as they lie in unused values of the enum's tag.
///
/// Being two, they are also told from the states by a comparison. A lone `None` would be one more
/// case of the match on the states, and for three states that makes a slow jump table.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Slot<M> {
    Full(M),
    /// On top, the machine is stopped. In the middle of a step, its states may all lie below.
    Vacant,
    /// A panic has interrupted a step.
    Torn,
}

impl<M> Slot<M> {
    #[inline(always)]
    pub const fn state(&self) -> Option<&M> {
        match self {
            Self::Full(state) => Some(state),
            Self::Vacant | Self::Torn => None,
        }
    }
}

/// Moves only the state's own bytes, however large the enum is.
impl<M: Machine> Sink<M> for &mut Slot<M> {
    #[inline(always)]
    fn take<S: State<M>>(self, state: S) {
        *self = Slot::Full(state.into_enum());
    }
}

impl<M: Machine> Slot<M> {
    /// Moves its state to `other`.
    #[inline(always)]
    pub(super) fn move_by_variant(self, other: &mut Self) {
        if let Self::Full(state) = self {
            state.unwrap_into(other);
        }
    }
}

/// Stands guard over a step, and is forgotten at its end. So only a panic drops it.
pub(super) struct Unfinished<'a, M, B: Below<M>>(pub &'a mut Stack<M, B>);

impl<M, B: Below<M>> Drop for Unfinished<'_, M, B> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.top = Slot::Torn;
        self.0.below.clear();
    }
}
