//! What the game's threads hand to the recorder's. Nothing here takes a lock.

mod event;
pub mod roster;

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_queue::ArrayQueue;
use statemachine::observe::{self, Listener, Report, Timer};

pub use event::{Event, Name, Place, Sighting, Stack, Stepped};
use roster::Slot;

/// Room for a frame in which the largest crowd all take two steps.
pub const CAPACITY: usize = 32_768;

static FEED: OnceLock<Feed> = OnceLock::new();

pub struct Feed {
    events: ArrayQueue<Event>,
    missed_steps: AtomicU64,
}

/// The feed, if the inspector has started.
pub fn get() -> Option<&'static Feed> {
    FEED.get()
}

/// Starts to listen. Call it once.
pub fn open() -> &'static Feed {
    let feed = FEED.get_or_init(|| Feed {
        events: ArrayQueue::new(CAPACITY),
        missed_steps: AtomicU64::new(0),
    });
    observe::listen(feed);
    feed
}

impl Feed {
    /// Drops the event, and answers `false`, if the recorder has fallen behind.
    #[inline(always)]
    pub fn send(&self, event: Event) -> bool {
        self.events.push(event).map_err(drop).is_ok()
    }

    pub fn receive(&self) -> Option<Event> {
        self.events.pop()
    }

    pub fn missed_steps(&self) -> u64 {
        self.missed_steps.load(Relaxed)
    }
}

impl Listener for Feed {
    fn step(&self, report: &Report<'_>) {
        let place = Place { address: report.address(), id_type: report.id_type() };
        let (stack, slot) = (Stack::after(report), roster::find(place));
        let step = Stepped {
            place,
            graph: report.graph(),
            taken: report.change(),
            stack,
            frame: roster::frame(),
            last_visit: slot.map(Slot::last_visit),
        };
        if !self.send(Event::Stepped(step)) {
            self.missed_steps.fetch_add(1, Relaxed);
        } else if let Some(slot) = slot {
            slot.note_step(stack.top());
        }
    }

    fn timer(&self, timer: &Timer) {
        let place = Place { address: timer.address, id_type: timer.id_type };
        if let Some(progress) = timer.progress
            && roster::find(place).is_some_and(Slot::is_sampled)
        {
            self.send(Event::Timer { place, state: timer.state, progress });
        }
    }
}
