//! Which states an update or an event has yet to reach, while steps move them about.

use super::layer::Layer;
use super::{Below, Stack};
use crate::{Machine, Step};

/// The states at `next..end` are owed a turn.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Round {
    next: usize,
    /// Under this index, a state gets its turn only if it is marked `while_paused`.
    open: usize,
    end: usize,
}

impl Round {
    pub const OVER: Self = Self { next: 0, open: 0, end: 0 };

    pub(super) fn is_over(&self) -> bool {
        self.next >= self.end
    }

    /// Whether the hook gets to the state at `index` through all the layers above it.
    #[inline(always)]
    pub fn is_open_at(&self, index: usize) -> bool {
        index >= self.open
    }

    /// Keeps the turns of the states that have stood through a `step` of `layer`. `lifted` is where
    /// the layers that outlasted it began before, and where they begin now.
    pub(super) fn follow<Id>(
        &mut self,
        layer: Layer<Id>,
        step: Step,
        lifted: Option<(usize, usize)>,
    ) {
        match (lifted, step) {
            (Some((before, now)), _) if layer.start <= self.next => {
                for index in [&mut self.next, &mut self.open, &mut self.end] {
                    *index = index.saturating_sub(before) + now;
                }
            }
            (_, Step::Reset | Step::Quit) => *self = Self::OVER,
            // A decision has opened an overlay on top of the states that are owed.
            (_, Step::Push) if layer.start >= self.next => self.end = self.end.min(layer.end()),
            (_, _) => self.end = self.end.min(layer.start),
        }
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// The round of a hook for which some states open the layer below. It begins at the bottom if
    /// any state gets that hook `while_paused`.
    #[inline]
    pub fn round(&self, lets_through: impl Fn(&M) -> bool, while_paused: bool) -> Round {
        let open = self.reached_beneath(lets_through).start;
        Round { next: if while_paused { 0 } else { open }, open, end: self.depth() }
    }

    /// The lowest state under the top layer that is owed a turn.
    #[inline]
    pub fn next_upward(&self, round: &mut Round) -> Option<usize> {
        if round.is_over() || round.next >= self.covered() {
            return None;
        }
        round.next += 1;
        Some(round.next - 1)
    }

    /// The highest such state.
    #[inline]
    pub fn next_downward(&self, round: &mut Round) -> Option<usize> {
        round.end = round.end.min(self.covered());
        if round.is_over() {
            return None;
        }
        round.end -= 1;
        Some(round.end)
    }

    /// Whether the top layer is still owed its turn. A stopped machine has to say so there.
    #[inline]
    pub fn owes_top(&self, round: &Round) -> bool {
        round.end == self.depth() && (!round.is_over() || round.end == 0)
    }
}
