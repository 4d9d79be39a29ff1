//! What the game's threads hand to the recorder's. Nothing here takes a lock.

mod event;
pub mod roster;

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_queue::ArrayQueue;
use statemachine::observe::{self, Listener, Report};

pub use event::{Event, Name, Sample, Sighting, Stack, Stepped, Type};

/// Room for a frame in which each of the largest crowd takes two steps and is watched.
pub const CAPACITY: usize = 49_152;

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
        let step = Stepped {
            number: report.number(),
            previous: report.previous(),
            of: Type { id: report.id_type(), graph: report.graph() },
            change: report.change(),
            stack: Stack::after(report),
            frame: roster::frame(),
        };
        if !self.send(Event::Stepped(step)) {
            self.missed_steps.fetch_add(1, Relaxed);
        }
    }
}
