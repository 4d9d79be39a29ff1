//! What the machines of one type have to tell, until the world is free to hear it.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::Entity;
use statemachine::__private::Moment;
use statemachine::{Change, StateId};

pub enum News<Id> {
    State(Moment, Id),
    Step(Change<Id>),
    /// A machine with these states has become the entity's own.
    Came(Vec<Id>),
    /// A machine was inserted, and could not begin at once.
    Waiting,
    /// The machine was taken out, or put back.
    Moved,
    /// The machine was dropped or went to another entity, with these states.
    Gone(Vec<Id>),
    /// The entity is no machine's: it has got a `DespawnOnExit`, at this point among the steps.
    Scoped,
}

type Letters<Id> = Vec<(Entity, News<Id>)>;

/// What nobody wants is never posted, so that a step costs next to nothing without an audience.
///
/// The flags change only while no system runs, so they need no ordering of their own.
pub struct Outbox<Id> {
    is_open: AtomicBool,
    wants_steps: AtomicBool,
    /// For each state, a bit for each moment.
    wanted: Box<[AtomicU8]>,
    letters: Mutex<Letters<Id>>,
}

impl<Id: StateId> Outbox<Id> {
    pub fn new() -> Self {
        Self {
            is_open: AtomicBool::new(false),
            wants_steps: AtomicBool::new(false),
            wanted: Id::ALL.iter().map(|_| AtomicU8::new(0)).collect(),
            letters: Mutex::default(),
        }
    }

    /// Whether anything at all is wanted.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    pub fn want(&self, moment: Moment, state: Id) {
        self.wanted[state.index()].fetch_or(bit(moment), Relaxed);
        self.is_open.store(true, Relaxed);
    }

    pub fn want_all(&self, state: Id) {
        for moment in Moment::ALL {
            self.want(moment, state);
        }
    }

    pub fn want_steps(&self) {
        self.wants_steps.store(true, Relaxed);
        self.is_open.store(true, Relaxed);
    }

    pub fn post(&self, entity: Entity, news: News<Id>) {
        self.letters().push((entity, news));
    }

    #[cold]
    pub fn post_moment(&self, entity: Entity, moment: Moment, state: Id) {
        if self.wanted[state.index()].load(Relaxed) & bit(moment) != 0 {
            self.post(entity, News::State(moment, state));
        }
    }

    #[cold]
    pub fn post_step(&self, entity: Entity, change: Change<Id>) {
        if self.wants_steps.load(Relaxed) {
            self.post(entity, News::Step(change));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.letters().is_empty()
    }

    pub fn collect(&self) -> Letters<Id> {
        // The next batch is likely to be as large.
        let mut letters = self.letters();
        let room = Vec::with_capacity(letters.len());
        mem::replace(&mut *letters, room)
    }

    fn letters(&self) -> MutexGuard<'_, Letters<Id>> {
        self.letters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

const fn bit(moment: Moment) -> u8 {
    1 << moment as u8
}
