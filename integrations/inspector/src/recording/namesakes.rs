//! Tells when a crowd is watched under one name, with no ids.
//!
//! A load or a rollback leaves a value for good. Only a crowd keeps coming back to those it left.

use std::iter;

use rustc_hash::FxHashSet;

use super::Millis;
use super::steps::Steps;

/// So many returns, each soon after the last, are no player's undo and redo.
const RETURNS: u8 = 8;
const SOON: Millis = 100;
/// How long after the last return the name counts as one machine's again.
const FORGIVEN_AFTER: Millis = 1_000;
/// How many steps a machine of the crowd may have taken between its watches.
const STEPS_A_FRAME: usize = 8;
const MAX_LEFT: usize = 32_768;

#[derive(Default)]
pub struct Namesakes {
    /// The latest steps of the values that gave way to another under this name.
    left: FxHashSet<u64>,
    returns: u8,
    last_jump: Millis,
    last_return: Millis,
}

impl Namesakes {
    pub fn are_many(&self) -> bool {
        self.returns >= RETURNS
    }

    /// Notes that a `watch!` found the step `new`, where the one before had found `old`.
    pub fn note(&mut self, old: u64, new: u64, steps: &Steps, now: Millis) {
        let past = iter::successors(Some(new), |&step| Some(steps.get(step)?.step.previous));
        let is_known = |step: &u64| *step == old || self.left.contains(step);
        let known = past.take(STEPS_A_FRAME).find(is_known);
        if known == Some(old) {
            return;
        }
        if known.is_some_and(|step| self.left.remove(&step)) {
            let is_soon = self.are_many() || now - self.last_return <= SOON;
            self.returns = if is_soon { self.returns.saturating_add(1) } else { 1 };
            self.last_return = now;
        }
        if self.left.len() >= MAX_LEFT {
            self.left.clear();
        }
        // Every loaded value has the step 0.
        self.left.extend((old != 0).then_some(old));
        self.last_jump = now;
    }

    pub fn forget_the_old(&mut self, now: Millis) {
        if now - self.last_jump > FORGIVEN_AFTER {
            *self = Self::default();
        } else if now - self.last_return > FORGIVEN_AFTER {
            self.returns = 0;
        }
    }
}
