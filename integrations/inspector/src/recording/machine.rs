//! What the game watches under one name, and what each `watch!` adds to its history.

use std::mem;
use std::sync::Arc;

use statemachine::Graph;

use super::Millis;
use super::ages::AgedStack;
use super::history::{Happening, History, Reading};
use super::namesakes::Namesakes;
use super::steps::{Heard, Steps, Way};
use crate::feed::roster::{self, Slot};
use crate::feed::{Name, Sighting, Stack};

/// A machine has gone after so many sweeps with no `watch!`. A debugger halts the sweeps along with
/// the game, where it would not halt a clock.
const SWEEPS_UNTIL_GONE: u8 = 4;

pub struct Machine {
    /// Unlike its index, this is never given to another.
    pub serial: u64,
    /// The register's revision when anything about it last changed, and when its log did.
    pub revision: u64,
    pub log_revision: u64,
    pub kind: usize,
    /// With its key. `None` for a stand-in, which shows the steps of a whole type.
    pub name: Option<(u64, Box<Name>)>,
    pub stack: Stack,
    pub history: Arc<History>,
    /// Steps that followed its last `watch!`. A copy of it may have taken them.
    pub unconfirmed: Vec<Heard>,
    pub namesakes: Namesakes,
    pub is_gone: bool,
    pub shown_until: Millis,
    /// The latest step of the value that was last watched.
    step: u64,
    /// The frame of its last `watch!`, as of the last sighting or sweep.
    watched: u32,
    silent_sweeps: u8,
    is_sampled: bool,
    reading: Option<Arc<Reading>>,
}

impl Machine {
    pub fn new(
        serial: u64,
        kind: usize,
        graph: &'static Graph,
        name: Option<(u64, Box<Name>)>,
    ) -> Self {
        Self {
            serial,
            revision: 0,
            log_revision: 0,
            kind,
            name,
            stack: Stack::EMPTY,
            history: Arc::new(History::new(graph)),
            unconfirmed: Vec::new(),
            namesakes: Namesakes::default(),
            is_gone: false,
            shown_until: 0,
            step: 0,
            watched: 0,
            silent_sweeps: 0,
            is_sampled: false,
            reading: None,
        }
    }

    pub fn slot(&self) -> Option<&'static Slot> {
        roster::find(self.name.as_ref()?.0)
    }

    /// The frame of its last `watch!`.
    pub fn watched(&self) -> u32 {
        self.slot().map_or(self.watched, Slot::last_visit)
    }

    /// Adds a step to a stand-in.
    pub fn add_any_step(&mut self, heard: &Heard) {
        let follows = mem::replace(&mut self.step, heard.step.number) == heard.step.previous;
        (self.stack, self.watched) = (heard.step.stack, heard.step.frame);
        Arc::make_mut(&mut self.history).add_step(heard, heard.step.frame, follows);
    }

    pub fn see(&mut self, sighting: Sighting, steps: &mut Steps, now: Millis) {
        let Sighting { step, frame, stack, sample, .. } = sighting;
        let (were_many, entries) = (self.namesakes.are_many(), self.history.last_number());
        let is_new = self.history.entries.is_empty();
        self.namesakes.note(self.step, step, steps, now);
        if self.namesakes.are_many() {
            if !were_many {
                self.start_afresh();
            }
        } else if is_new || (step, stack) != (self.step, self.stack) {
            let way = steps.claim(if is_new { 0 } else { self.step }, step);
            self.follow(&way, stack, steps, frame, now);
        }
        (self.step, self.stack, self.watched) = (step, stack, frame);
        (self.is_gone, self.silent_sweeps) = (false, 0);
        self.unconfirmed = Vec::new();

        let has_changed = self.history.last_number() != entries;
        let reading = sample.zip(self.history.stack()).map(|(sample, stack)| {
            let timers = sample.timers.iter().filter(|check| stack.bears_out(check));
            let timers = timers.map(|check| (check.state, check.progress)).collect();
            Arc::new(Reading { frame, fields: sample.fields, timers })
        });
        if let Some(reading) = reading.as_ref().filter(|_| has_changed) {
            Arc::make_mut(&mut self.history).add_reading(reading.clone());
        }
        if has_changed || reading.is_some() {
            self.reading = reading;
        }
    }

    /// Logs how the value that is watched now came to have `stack`.
    fn follow(&mut self, way: &Way, stack: Stack, steps: &Steps, frame: u32, now: Millis) {
        let jump = self.jump(way, steps, frame, now);
        let history = Arc::make_mut(&mut self.history);
        if let Some((event, known)) = jump {
            let found = way.steps.is_empty().then(|| AgedStack::found(stack, now));
            history.add(
                event,
                known.filter(|it| found.is_none() || it.is(stack)).or(found),
                frame,
                now,
            );
        }
        for heard in &way.steps {
            history.add_step(heard, heard.frame(frame), true);
        }
        // One load after another leaves no trace but the stack, and nor does a panic in a step.
        if !history.stack().is_some_and(|logged| logged.is(stack)) {
            history.add(Happening::Replaced, Some(AgedStack::found(stack, now)), frame, now);
        }
    }

    /// What came before `way`, unless that was the last entry, and the stack that it left.
    fn jump(
        &self,
        way: &Way,
        steps: &Steps,
        frame: u32,
        now: Millis,
    ) -> Option<(Happening, Option<AgedStack>)> {
        let first = way.steps.first().map(|heard| heard.step);
        let Some(logged) = self.history.stack() else {
            let has_start = way.base == 0 && first.is_some_and(|it| it.change.cause == "start");
            return (!has_start).then_some((Happening::FirstSeen, None));
        };
        if way.base == 0 {
            let fits =
                first.is_none_or(|it| logged.can_become(self.history.graph, it.change, it.stack));
            return (self.step != 0 || !fits).then_some((Happening::Replaced, None));
        }
        if way.base == self.step {
            return None;
        }
        let back = |frame| Happening::Back { step: way.base, frame };
        Some(if let Some(entry) = self.history.find_step(way.base) {
            (back(entry.frame), entry.stack.as_ref().map(|stack| stack.restored(now)))
        } else if let Some(heard) = steps.get(way.base).filter(|_| way.is_shared) {
            (back(heard.frame(frame)), Some(AgedStack::found(heard.step.stack, now)))
        } else {
            (Happening::Lost, None)
        })
    }

    /// Drops a history that has mixed several machines.
    fn start_afresh(&mut self) {
        Arc::make_mut(&mut self.history).clear();
        self.reading = None;
        self.slot().inspect(|slot| slot.set_shared(true));
    }

    /// Its fields and timers, unless the game has gone on since without reading them.
    pub fn reading(&self) -> Option<Arc<Reading>> {
        self.reading.clone().filter(|it| self.is_sampled || it.frame == self.watched())
    }

    /// Has the game read its fields while a page shows it, or `is_held`.
    pub fn update_sampling(&mut self, is_held: bool, now: Millis) {
        self.reading = self.reading();
        self.is_sampled = is_held || now < self.shown_until;
        self.slot().inspect(|slot| slot.set_sampled(self.is_sampled));
    }

    /// Does what time alone changes.
    pub fn sweep(&mut self, steps: &Steps, now: Millis) {
        let were_many = self.namesakes.are_many();
        self.namesakes.forget_the_old(now);
        let is_alone_again = were_many && !self.namesakes.are_many();
        if let Some(slot) = self.slot().filter(|_| is_alone_again) {
            slot.set_shared(false);
            slot.ask_for_name();
        }

        let watched = self.watched();
        let is_silent = mem::replace(&mut self.watched, watched) == watched && self.name.is_some();
        self.silent_sweeps = if is_silent { self.silent_sweeps.saturating_add(1) } else { 0 };
        if self.silent_sweeps == SWEEPS_UNTIL_GONE {
            self.is_gone = true;
            self.find_unconfirmed(steps);
            // Then its next `watch!` is a sighting, even if nothing has changed.
            self.slot().inspect(|slot| slot.ask_for_name());
        }
    }

    /// Looks for steps that no `watch!` may ever confirm.
    pub fn find_unconfirmed(&mut self, steps: &Steps) {
        let found = steps.unclaimed_after(self.step, self.watched());
        if !found.is_empty() && self.history.stack().is_some() {
            self.unconfirmed = found;
        }
    }
}
