//! The room for one state, and how a state moves from one to another.

use core::mem;

use crate::__private::off_the_graph;
use crate::held::Sink;
use crate::{Machine, State};

/// Above this many bytes, finding out which state moves costs less than moving the whole enum.
///
/// It is the library's one choice by size. With a state of 64 KiB in the machine, a step between
/// two small ones would otherwise take 130,000 instructions.
const LARGE: usize = 256;

/// The variants without a state take no room, as they lie in unused values of the enum's tag.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Slot<M> {
    Full(M),
    /// In the top slot this means that the machine is stopped, or in the middle of a step.
    Vacant,
    /// Only in the top slot: a panic has interrupted a step.
    Torn,
}

/// A run of states on the stack, bottom first, such as the parents of one that is being called.
pub type Slots<M> = [Slot<M>];

impl<M> Slot<M> {
    #[inline(always)]
    pub const fn state(&self) -> Option<&M> {
        match self {
            Self::Full(state) => Some(state),
            Self::Vacant | Self::Torn => None,
        }
    }
}

// These are not `inline(always)`: without optimization each temporary has its own room in a frame,
// and each of these has several as large as the enum.
impl<M: Machine> Slot<M> {
    pub(crate) const IS_LARGE: bool = size_of::<M>() > LARGE;

    #[inline]
    pub(crate) fn move_to(&mut self, other: &mut Self) {
        if Self::IS_LARGE {
            self.move_state_to(other);
        } else {
            *other = mem::replace(self, Self::Vacant);
        }
    }

    /// Moves only the bytes of the state that this holds. A `push` does so at any size: a copy of
    /// the whole enum would stall on the fields that a hook has just written.
    #[inline]
    pub(crate) fn move_state_to(&mut self, other: &mut Self) {
        if let Self::Full(state) = mem::replace(self, Self::Vacant) {
            state.unwrap_into(other);
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        *self = Self::Vacant;
    }

    /// The id of the state that this is known to hold.
    #[inline(always)]
    pub(crate) fn id(&self) -> M::Id {
        let Self::Full(state) = self else { off_the_graph() };
        state.id()
    }
}

impl<M: Machine> Sink<M> for &mut Slot<M> {
    #[inline]
    fn take<S: State<M>>(self, state: S) {
        *self = Slot::Full(state.into_enum());
    }
}
