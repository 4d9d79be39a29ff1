//! Steps whose machine is not known yet.
//!
//! A manager holds no id, so a step tells only where it was taken. The next `watch!` at that
//! place claims it, in silence if the same machine is still there. One that has moved says so.

use rustc_hash::FxHashMap;

use super::Millis;
use crate::feed::{Place, Stack, Stepped};

#[derive(Clone, Copy)]
pub struct Waiting {
    pub at: Millis,
    pub step: Stepped,
}

impl Waiting {
    /// Whether a `watch!` at its place has followed, given the frame of the last.
    pub fn is_before(&self, visit: u32) -> bool {
        self.step.last_visit.is_some_and(|last| last != visit)
    }
}

#[derive(Default)]
pub struct Unclaimed {
    by_place: FxHashMap<Place, Vec<Waiting>>,
    count: usize,
}

impl Unclaimed {
    pub fn add(&mut self, waiting: Waiting) {
        // Most places wait with one step, and `Vec` would make room for four.
        let new = || Vec::with_capacity(1);
        self.by_place.entry(waiting.step.place).or_insert_with(new).push(waiting);
        self.count += 1;
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn places(&self) -> Vec<Place> {
        self.by_place.keys().copied().collect()
    }

    pub fn claim(&mut self, place: Place) -> Vec<Waiting> {
        self.claim_while(place, |_| true)
    }

    /// The earliest steps at `place`, as far as `is_due` holds.
    pub fn claim_while(&mut self, place: Place, is_due: impl Fn(&Waiting) -> bool) -> Vec<Waiting> {
        let Some(mut steps) = self.by_place.remove(&place) else { return Vec::new() };
        let rest = steps.split_off(steps.iter().take_while(|step| is_due(step)).count());
        if !rest.is_empty() {
            self.by_place.insert(place, rest);
        }
        self.count -= steps.len();
        steps
    }

    /// The steps of a machine that has moved. Those at either place may be a neighbour's, so this
    /// takes only what leads from the stack that it had to the one that it has.
    pub fn claim_across(&mut self, old: (Place, Stack), new: (Place, Stack)) -> Vec<Waiting> {
        let ((old, before), (new, after)) = (old, new);
        let fits = |places: &&[Place]| {
            let steps = places.iter().filter_map(|place| self.by_place.get(place)).flatten();
            leads(before, steps.map(|waiting| &waiting.step), after)
        };
        let choices: [&[Place]; 3] = [&[new], &[old], &[old, new]];
        let places = choices.into_iter().find(fits).unwrap_or_default();
        places.iter().flat_map(|&place| self.claim(place)).collect()
    }

    /// The steps of a machine that is seen for the first time, unless they are its forerunner's.
    pub fn claim_first(&mut self, place: Place, stack: Stack) -> Vec<Waiting> {
        let last = self.by_place.get(&place).and_then(|steps| steps.last());
        if last.is_some_and(|last| last.step.stack == stack) {
            self.claim(place)
        } else {
            Vec::new()
        }
    }
}

fn leads<'a>(mut stack: Stack, steps: impl Iterator<Item = &'a Stepped>, end: Stack) -> bool {
    for step in steps {
        if step.taken.from.is_some_and(|from| !stack.states().contains(&from)) {
            return false;
        }
        stack = step.stack;
    }
    stack == end
}
