//! Whom each hook reaches.

use super::Model;
use crate::case::Case;
use crate::spec::Flag;
use crate::subject::Returned;
use crate::trace::{Hook, Label};

/// How a hook comes to a state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// The state is in the top layer, or in one that `through` opens.
    Open,
    OnlyWhilePaused,
}

impl Model {
    pub(super) fn visit(&mut self, hook: Hook, lowest: usize) -> Returned {
        for at in lowest..self.stack.len() {
            self.run(hook, at);
            if self.state(at).has_impl {
                self.script.outcome()?;
            }
        }
        Ok(None)
    }

    /// The states under the top layer.
    pub fn covered(&self) -> usize {
        self.lowest_reached(|_| false)
    }

    pub(super) fn lowest_visible(&self) -> usize {
        self.lowest_reached(|state| {
            let has = |flag| self.spec.has(state.name, flag);
            has(Flag::Transparent) || has(Flag::TransparentIfEven) && state.mark.is_multiple_of(2)
        })
    }

    pub(super) fn reach(&mut self, hook: Hook, at: usize) -> Option<Reach> {
        let lowest = self.lowest_reached(|state| self.spec.state(state.name).lets_through(hook));
        let listens = |at| self.has(at, Flag::WhilePaused(hook));
        let (it_listens, parent_listens) = (listens(at), (self.layer(at).start..at).any(listens));
        if at >= lowest {
            self.meet_if(it_listens && at < self.covered(), Case::ReachedBothWays);
            let is_bare =
                (self.layer(at).end..self.stack.len()).any(|it| self.has(it, Flag::ThroughAll));
            self.meet_if(is_bare, Case::BareThrough(hook));
            return Some(Reach::Open);
        }
        self.meet_if(parent_listens && !it_listens, Case::ChildStaysPaused);
        it_listens.then_some(Reach::OnlyWhilePaused)
    }

    /// Where the highest layer starts in which no state `lets_through`, or else 0.
    fn lowest_reached(&self, lets_through: impl Fn(&Label) -> bool) -> usize {
        let mut lowest = self.stack.len();
        while lowest > 0 {
            let layer = self.layer(lowest - 1);
            lowest = layer.start;
            if !self.stack[layer].iter().any(&lets_through) {
                break;
            }
        }
        lowest
    }
}
