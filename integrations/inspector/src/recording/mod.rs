//! Turns the feed into a history for each machine, on a thread of its own.

mod history;
mod register;
mod unclaimed;
mod view;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};
use std::{iter, mem, thread};

use rustc_hash::FxHashMap;
use statemachine::observe;

use self::register::Register;
use self::unclaimed::{Unclaimed, Waiting};
pub use self::view::Query;
use crate::drawing::LazyDrawing;
use crate::feed::{self, Event, Feed, Place, Sighting, Stepped, roster};

/// Events are timed when they are received, which spares the game a look at the clock.
const RECEIVE_EVERY: Duration = Duration::from_millis(4);
/// How long a step waits to be claimed, and a machine stays with no `watch!`.
const PATIENCE: Millis = 1_000;
const MAX_UNCLAIMED: usize = 32_768;

/// Time since the inspector started. It stops after 49 days.
type Millis = u32;

pub struct Recording {
    feed: &'static Feed,
    started: Instant,
    /// Tells this run of the game from the next.
    run: String,
    register: Register,
    unclaimed: Unclaimed,
    /// The machines that pages show, and when each last asked.
    shown: FxHashMap<usize, Millis>,
    /// The time and the frame of the last sweep.
    swept: (Millis, u32),
}

impl Recording {
    pub fn new(feed: &'static Feed) -> Self {
        Self {
            feed,
            started: Instant::now(),
            run: format!("{:?}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
            register: Register::default(),
            unclaimed: Unclaimed::default(),
            shown: FxHashMap::default(),
            swept: (0, 0),
        }
    }

    /// Records until the program ends.
    pub fn run(shared: &Mutex<Self>) {
        while let Ok(mut recording) = shared.lock() {
            recording.catch_up();
            drop(recording);
            thread::sleep(RECEIVE_EVERY);
        }
    }

    pub fn drawing(&self, kind: usize) -> Option<Arc<LazyDrawing>> {
        self.register.kinds.get(kind).map(|kind| kind.drawing.clone())
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis().try_into().unwrap_or(Millis::MAX)
    }

    fn catch_up(&mut self) {
        let (feed, now) = (self.feed, self.now());
        // A game that runs flat out never lets the feed run dry.
        for event in iter::from_fn(|| feed.receive()).take(feed::CAPACITY) {
            match event {
                Event::Stepped(step) => self.stepped(step, now),
                Event::Seen(sighting) => self.seen(sighting, now),
                Event::Timer { place, state, progress } => {
                    if let Some(index) = self.register.resident(place) {
                        self.register.machines[index].history.set_timer(state, progress);
                    }
                }
            }
        }
        if now - self.swept.0 >= PATIENCE {
            self.sweep(now, roster::frame());
        }
    }

    fn stepped(&mut self, step: Stepped, at: Millis) {
        let waiting = Waiting { at, step };
        if let Some(stand_in) = self.register.stand_in(step.place, step.graph) {
            self.record(stand_in, &[waiting], Stepped::next_visit);
        }
        if self.unclaimed.len() >= MAX_UNCLAIMED {
            self.settle(|_| true);
        }
        self.unclaimed.add(waiting);
    }

    fn seen(&mut self, sighting: Sighting, now: Millis) {
        let Sighting { place, frame, last_visit, stack, name, fields } = sighting;
        self.give_to_resident(place, |step| step.is_before(last_visit));
        let Some(index) = self.register.identify(place, name) else { return };

        let machine = &self.register.machines[index];
        let old = machine.place;
        let steps = if machine.history.entries().is_empty() {
            self.unclaimed.claim_first(place, stack)
        } else if old == place {
            self.unclaimed.claim(place)
        } else {
            if self.register.resident(old) == Some(index) {
                self.give_to_resident(old, |it| it.step.next_visit() != frame);
            }
            let before = self.register.machines[index].history.stack();
            self.unclaimed.claim_across((old, before), (place, stack))
        };
        self.register.note_seen(index, place);
        self.record(index, &steps, |_| frame);
        self.register.change_history(index, |history| {
            history.confirm(stack, frame, now);
            if fields.is_some() && self.shown.contains_key(&index) {
                history.fields = fields;
            }
        });
    }

    fn record(&mut self, index: usize, steps: &[Waiting], frame: impl Fn(&Stepped) -> u32) {
        self.register.change_history(index, |history| {
            for Waiting { at, step } in steps {
                history.add(Some(step.taken), step.stack, frame(step), *at);
            }
        });
    }

    /// Gives a step to the machine that was last seen at its place, once a `watch!` has found that
    /// machine still there, or the step `is_overdue`.
    fn settle(&mut self, is_overdue: impl Fn(&Waiting) -> bool) {
        for place in self.unclaimed.places() {
            let visit = self.register.resident(place).and_then(|index| {
                let name = self.register.machines[index].name.as_ref()?;
                roster::find(place)?.last_visit_by(name.key)
            });
            self.give_to_resident(place, |step| {
                is_overdue(step) || visit.is_some_and(|visit| step.is_before(visit))
            });
        }
    }

    /// With no resident, they are the steps of a machine that nobody watches.
    fn give_to_resident(&mut self, place: Place, is_due: impl Fn(&Waiting) -> bool) {
        let steps = self.unclaimed.claim_while(place, is_due);
        if let Some(index) = self.register.resident(place).filter(|_| !steps.is_empty()) {
            self.record(index, &steps, Stepped::next_visit);
        }
    }

    /// Does what need not be done at once.
    fn sweep(&mut self, now: Millis, frame: u32) {
        let (last_time, last_frame) = mem::replace(&mut self.swept, (now, frame));
        self.settle(|step| step.at <= last_time);
        self.shown.retain(|_, asked| *asked >= last_time);
        self.register.trim();
        // While the game stands still, as in a debugger, nothing has gone.
        if frame.wrapping_sub(last_frame) > 1 {
            self.register.mark_gone(last_frame);
        }
    }

    /// Asks the game for the fields and timers of a machine that a page shows.
    fn show(&mut self, index: usize) {
        self.shown.insert(index, self.now());
        let place = |index: usize| self.register.machines[index].place;
        observe::follow_timers(self.shown.keys().map(|&index| place(index).address));
        if let Some(slot) = roster::find(place(index)) {
            slot.ask_for_sample();
        }
    }
}
