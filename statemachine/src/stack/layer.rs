//! Where on the stack a layer lies.

use super::{Below, Stack, level};
use crate::Machine;

/// A layer, whose indices are `start..=last`.
#[derive(Clone, Copy)]
pub(super) struct Layer<Id> {
    /// Its innermost state.
    pub leaf: Id,
    pub start: usize,
    pub last: usize,
    pub standing: Standing,
}

impl<Id> Layer<Id> {
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.last + 1
    }
}

#[derive(Clone, Copy)]
pub(super) enum Standing {
    Running,
    /// It has not resumed, though its step will leave nothing above it.
    Paused,
    /// The layers above it outlast its step, so nothing resumes.
    Covered,
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// The layer of the state at `index`.
    pub(super) fn layer(&self, index: usize) -> Layer<M::Id> {
        let mut last = index;
        while M::NESTED && self.node(last).first_child().is_some() {
            last += 1;
        }
        let leaf = self.state(last).id();
        let standing = if last + 1 < self.depth() { Standing::Paused } else { Standing::Running };
        Layer { leaf, start: last - level::<M>(leaf), last, standing }
    }

    /// The top layer, given its `leaf`. Without pushes, that alone says where it lies.
    #[inline(always)]
    pub(super) fn top_layer(&self, leaf: M::Id) -> Layer<M::Id> {
        let last = if M::PUSHES { self.below.count() } else { level::<M>(leaf) };
        let start = if M::NESTED { last - level::<M>(leaf) } else { last };
        Layer { leaf, start, last, standing: Standing::Running }
    }
}
