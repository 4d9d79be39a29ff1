//! What one machine has done since the plugin last looked.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::Entity;
use statemachine::__private::Moment;
use statemachine::Change;

pub enum Entry<Id> {
    State(Moment, Id),
    /// The end of a step, with its `Change` if that is wanted. Inline, the `Change` would make each
    /// entry four times as large.
    Step(Option<Box<Change<Id>>>),
}

/// Shared by a machine and its entity, so that it outlasts a machine that is dropped or moved.
/// `S` is the type of the machine's stack.
pub struct Journal<Id, S> {
    /// `None` until the plugin has come upon the machine.
    pub home: Option<Home>,
    pages: Mutex<Pages<Id, S>>,
}

pub struct Home {
    pub entity: Entity,
    pub signals: Arc<Signals>,
}

pub struct Pages<Id, S> {
    /// The stack before the first entry.
    pub known: Vec<Id>,
    pub entries: Vec<Entry<Id>>,
    /// With this, a drop makes `remains` of the machine's stack, so that its `exit` hooks can run.
    pub keep: Option<fn(S) -> Remains>,
    pub remains: Option<Remains>,
}

/// A manager. A generic one is known to be `Send` only as a whole.
pub type Remains = Box<dyn Any + Send>;

impl<Id, S> Journal<Id, S> {
    pub fn new(home: Option<Home>, known: Vec<Id>, entries: Vec<Entry<Id>>) -> Arc<Self> {
        let pages = Mutex::new(Pages { known, entries, keep: None, remains: None });
        Arc::new(Self { home, pages })
    }

    pub fn pages(&self) -> MutexGuard<'_, Pages<Id, S>> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many entries it may hold. Nobody may ever read them, as in a test without a plugin.
    pub fn capacity(&self) -> usize {
        if self.home.is_some() { 1 << 16 } else { 64 }
    }

    pub fn ring(&self) {
        if let Some(home) = &self.home {
            home.signals.ring();
        }
    }

    pub fn wants_changes(&self) -> bool {
        self.home.as_ref().is_none_or(|home| home.signals.wants_changes.load(Relaxed))
    }
}

/// What all machines of one type in one world share with their plugin.
///
/// The plugin uses these only while no system runs, so they need no ordering of their own.
#[derive(Default)]
pub struct Signals {
    bell: AtomicBool,
    wants_changes: AtomicBool,
}

impl Signals {
    /// Says that some machine needs a look.
    pub fn ring(&self) {
        // Threads that only read share the cache line.
        if !self.bell.load(Relaxed) {
            self.bell.store(true, Relaxed);
        }
    }

    /// Whether the bell has rung since the last call.
    pub fn answer(&self) -> bool {
        self.bell.swap(false, Relaxed)
    }

    pub fn want_changes(&self) {
        self.wants_changes.store(true, Relaxed);
    }
}
