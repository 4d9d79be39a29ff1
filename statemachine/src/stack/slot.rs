//! The room for one state, and what a panic leaves in it.

use core::convert::Infallible;
use core::mem;

use super::{Below, Stack};
use crate::held::Sink;
use crate::{Machine, State};

/// The variants without a state take no room, as they lie in unused values of the enum's tag.
///
/// Only the top slot of a flat machine can be `Torn`, since that has nowhere else to note it. The
/// match on its states then starts with a comparison, which spares three states a jump table.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Slot<M, T = Infallible> {
    Full(M),
    /// On top, the machine is stopped. In the middle of a step, its states may all lie below.
    Vacant,
    /// A panic has interrupted a step.
    Torn(T),
}

impl<M, T> Slot<M, T> {
    #[inline(always)]
    pub const fn state(&self) -> Option<&M> {
        match self {
            Self::Full(state) => Some(state),
            Self::Vacant | Self::Torn(_) => None,
        }
    }
}

impl<M: Machine, T> Slot<M, T> {
    /// Moves only the state's own bytes, however large the enum is.
    #[inline(always)]
    pub(super) fn move_by_variant<U>(&mut self, other: &mut Slot<M, U>) {
        if let Self::Full(state) = mem::replace(self, Self::Vacant) {
            state.unwrap_into(other);
        }
    }
}

impl<M: Machine, T> Sink<M> for &mut Slot<M, T> {
    #[inline(always)]
    fn take<S: State<M>>(self, state: S) {
        *self = Slot::Full(state.into_enum());
    }
}

/// Stands guard over a step, and is forgotten at its end. So only a panic drops it.
pub(super) struct Unfinished<'a, M, B: Below<M>>(pub &'a mut Stack<M, B>);

impl<M, B: Below<M>> Drop for Unfinished<'_, M, B> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.tear();
    }
}
