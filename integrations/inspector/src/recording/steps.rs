//! The latest steps of the whole program, before anyone knows whose they are.
//!
//! Each names the one before it, so they form trees, which fork where a machine was cloned. A
//! `watch!` names a step, and so claims the way that leads there. Nobody claims a discarded copy's.

use std::iter;

use rustc_hash::FxHashMap;

use super::Millis;
use crate::feed::Stepped;

const KEPT: usize = 1 << 16;
/// No log holds more, so no way needs to be longer.
const LONGEST_WAY: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Heard {
    pub step: Stepped,
    pub at: Millis,
}

impl Heard {
    /// A machine's frame ends with its `watch!`, so a step counts towards the one that follows.
    pub fn frame(&self, watched: u32) -> u32 {
        watched.min(self.step.frame.saturating_add(1))
    }
}

pub struct Steps {
    /// Each lies at its number, modulo the length.
    ring: Vec<Option<Heard>>,
    /// For a step, the latest to have followed it, unless a `watch!` has claimed that.
    unclaimed_after: FxHashMap<u64, u64>,
}

/// How a watched value came by its latest step.
pub struct Way {
    /// The step before `steps`, or 0 if the value had taken none.
    pub base: u64,
    /// Whether the value that was watched before had lived through `base` too.
    pub is_shared: bool,
    pub steps: Vec<Heard>,
}

impl Steps {
    pub fn new() -> Self {
        Self { ring: vec![None; KEPT], unclaimed_after: FxHashMap::default() }
    }

    pub fn add(&mut self, heard: Heard) {
        if let Some(oldest) = self.ring[heard.step.number as usize % KEPT].replace(heard) {
            self.withdraw(&oldest.step);
        }
        if heard.step.previous != 0 {
            self.unclaimed_after.insert(heard.step.previous, heard.step.number);
        }
    }

    pub fn get(&self, number: u64) -> Option<&Heard> {
        self.ring[number as usize % KEPT].as_ref().filter(|heard| heard.step.number == number)
    }

    /// Leads back from `new` until it meets the past of `old`, or the trail ends.
    pub fn claim(&mut self, mut old: u64, new: u64) -> Way {
        let (mut base, mut steps) = (new, Vec::new());
        // A step's number is greater than that of the one before it.
        while base != old && base != 0 && steps.len() < LONGEST_WAY {
            if old > base {
                old = self.get(old).map_or(0, |heard| heard.step.previous);
                continue;
            }
            let Some(&heard) = self.get(base) else { break };
            self.withdraw(&heard.step);
            steps.push(heard);
            base = heard.step.previous;
        }
        steps.reverse();
        Way { base, is_shared: base == old, steps }
    }

    /// The steps that have followed `step` since `frame`, and that no `watch!` has claimed.
    pub fn unclaimed_after(&self, step: u64, frame: u32) -> Vec<Heard> {
        let after = |step| self.get(*self.unclaimed_after.get(&step)?).copied();
        let first = after(step).filter(|heard| heard.step.frame >= frame);
        iter::successors(first, |heard| after(heard.step.number)).take(LONGEST_WAY).collect()
    }

    fn withdraw(&mut self, step: &Stepped) {
        if self.unclaimed_after.get(&step.previous) == Some(&step.number) {
            self.unclaimed_after.remove(&step.previous);
        }
    }
}
