//! What one machine has done, within a limit on memory.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::mem;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use statemachine::{Change, Graph};

use super::Millis;
use super::ages::AgedStack;
use super::folds::Folds;
use super::steps::Heard;

/// A history may keep this much text of past fields, for each entry that it may keep.
const FIELDS_BYTES_AN_ENTRY: usize = 512;
/// The latest of so many parts of a history stays whole, even if it repeats itself.
const PARTS: usize = 10;

/// Its entries are shared with its clones, so that a moment can be held at little cost.
#[derive(Clone)]
pub struct History {
    pub graph: &'static Graph,
    /// In the order of their numbers, with gaps. The last is never dropped.
    pub entries: VecDeque<Arc<Entry>>,
    last_number: u32,
    pub folds: Folds,
    /// For each edge, the number of the entry that first took it, or 0.
    pub first_taken: Vec<u32>,
    /// What was read at the `watch!` that ended with an entry, by that entry's number.
    readings: VecDeque<(u32, Arc<Reading>)>,
    readings_bytes: usize,
}

pub struct Entry {
    /// Counts from 1.
    pub number: u32,
    pub frame: u32,
    pub at: Millis,
    pub event: Happening,
    /// `None` if the machine stepped on before anyone saw it so.
    pub stack: Option<AgedStack>,
}

#[derive(Clone, Copy)]
pub enum Happening {
    Step {
        step: u64,
        change: Change<u16>,
    },
    /// The machine is watched for the first time, and its start was not heard.
    FirstSeen,
    /// An earlier copy has taken its place, whose latest step was `step`, in `frame`.
    Back {
        step: u64,
        frame: u32,
    },
    /// A value that shares no step with it has taken its place: a new one, or a loaded one.
    Replaced,
    /// Its trail leads to a step that was missed, or is no longer kept.
    Lost,
}

/// The fields and timers of a stack, at one `watch!`.
#[derive(Serialize)]
pub struct Reading {
    pub frame: u32,
    pub fields: Vec<String>,
    /// States, and the parts of their durations that had passed at their last checks.
    pub timers: Vec<(u16, f32)>,
}

impl Reading {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.fields.iter().map(String::capacity).sum::<usize>()
    }
}

impl History {
    pub fn new(graph: &'static Graph) -> Self {
        Self {
            graph,
            entries: VecDeque::new(),
            last_number: 0,
            folds: Folds::default(),
            first_taken: vec![0; graph.edges().len()],
            readings: VecDeque::new(),
            readings_bytes: 0,
        }
    }

    /// Later entries still get new numbers, by which a page tells them from those that it has.
    pub fn clear(&mut self) {
        *self = Self { last_number: self.last_number, ..Self::new(self.graph) };
    }

    /// The stack that the last entry left.
    pub fn stack(&self) -> Option<&AgedStack> {
        self.entries.back()?.stack.as_ref()
    }

    pub fn last_number(&self) -> u32 {
        self.last_number
    }

    pub fn find_step(&self, number: u64) -> Option<&Arc<Entry>> {
        self.entries
            .iter()
            .rfind(|it| matches!(it.event, Happening::Step { step, .. } if step == number))
    }

    /// Adds a step. Unless it `follows` the last entry, its states' ages begin again.
    pub fn add_step(&mut self, Heard { step, at }: &Heard, frame: u32, follows: bool) {
        let (old, change) = (self.stack().filter(|_| follows), step.change);
        let stack = AgedStack::after(old, self.graph, change, step.stack, *at);
        self.add(Happening::Step { step: step.number, change }, Some(stack), frame, *at);
        if let Some(edge) = change.edge.filter(|&edge| self.first_taken[edge] == 0) {
            self.first_taken[edge] = self.last_number();
        }
    }

    pub fn add(&mut self, event: Happening, stack: Option<AgedStack>, frame: u32, at: Millis) {
        self.last_number = self.last_number.saturating_add(1);
        let number = self.last_number;
        let change = if let Happening::Step { change, .. } = event { Some(change) } else { None };
        // The depth tells a machine that pushes without end from one that goes in a circle.
        let shape = stack
            .as_ref()
            .map(|it| (it.hidden + it.states.len(), it.states.last().map(|top| top.state)));
        self.folds.add(number, FxBuildHasher.hash_one((mem::discriminant(&event), change, shape)));
        self.entries.push_back(Arc::new(Entry { number, frame, at, event, stack }));
    }

    /// Keeps `reading` with the last entry.
    pub fn add_reading(&mut self, reading: Arc<Reading>) {
        self.readings_bytes += reading.bytes();
        self.readings.push_back((self.last_number(), reading));
    }

    pub fn reading(&self, entry: u32) -> Option<&Reading> {
        Some(&self.readings[self.index_of_reading(entry)?].1)
    }

    pub fn exceeds(&self, count: usize) -> bool {
        self.entries.len() > count || self.readings_bytes > count * FIELDS_BYTES_AN_ENTRY
    }

    /// Forgets all but `count` entries: first the middles of repeats, and then the oldest.
    pub fn keep(&mut self, count: usize) {
        while self.entries.len() > count {
            let repeat = self.folds.first_in_a_middle(&self.entries, |entry| entry.number);
            let repeat = repeat.filter(|&index| index < self.entries.len() - count / PARTS);
            let dropped = self.entries.remove(repeat.unwrap_or(0));
            if let Some(index) = dropped.and_then(|entry| self.index_of_reading(entry.number)) {
                self.drop_reading(index);
            }
            self.folds.forget_before(self.entries[0].number);
        }
        while self.exceeds(count) {
            let repeat = self.folds.first_in_a_middle(&self.readings, |&(number, _)| number);
            self.drop_reading(repeat.unwrap_or(0));
        }
        // With room for one more, so that the next step does not double it again.
        self.entries.shrink_to(count + 1);
    }

    fn index_of_reading(&self, entry: u32) -> Option<usize> {
        self.readings.binary_search_by_key(&entry, |&(number, _)| number).ok()
    }

    fn drop_reading(&mut self, index: usize) {
        self.readings_bytes -= self.readings.remove(index).map_or(0, |(_, it)| it.bytes());
    }
}
