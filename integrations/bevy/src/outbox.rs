//! What the machines of one type have to tell, until the world is free to hear it.

use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::Entity;
use statemachine::__private::Moment;
use statemachine::{Change, StateId};

use crate::directory::Listed;

/// The news that is posted only if it is wanted.
#[derive(Clone, Copy)]
pub enum Topic<Id> {
    Steps,
    State(Moment, Id),
}

impl<Id: StateId> Topic<Id> {
    const COUNT: usize = 1 + Moment::ALL.len() * Id::ALL.len();

    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Steps => 0,
            Self::State(moment, state) => 1 + Moment::ALL.len() * state.index() + moment as usize,
        }
    }
}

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
pub struct Outbox<Id: Listed> {
    /// For each topic.
    wanted: Box<[AtomicBool]>,
    letters: Mutex<Letters<Id>>,
    /// Spares an idle frame the lock.
    has_letters: AtomicBool,
}

impl<Id: Listed> Outbox<Id> {
    pub fn new() -> Self {
        Self {
            wanted: (0..Topic::<Id>::COUNT).map(|_| AtomicBool::new(false)).collect(),
            letters: Mutex::default(),
            has_letters: AtomicBool::new(false),
        }
    }

    pub fn want(&self, topic: Topic<Id>) {
        if !self.wanted[topic.index()].swap(true, Relaxed) {
            Id::directory().subscribe(topic.index());
        }
    }

    pub fn want_all(&self, state: Id) {
        for moment in Moment::ALL {
            self.want(Topic::State(moment, state));
        }
    }

    pub fn wants(&self, topic: Topic<Id>) -> bool {
        self.wanted[topic.index()].load(Relaxed)
    }

    pub fn post(&self, entity: Entity, news: News<Id>) {
        let mut letters = self.letters();
        letters.push((entity, news));
        self.has_letters.store(true, Relaxed);
    }

    pub fn is_empty(&self) -> bool {
        !self.has_letters.load(Relaxed)
    }

    pub fn collect(&self) -> Letters<Id> {
        let mut letters = self.letters();
        self.has_letters.store(false, Relaxed);
        // The next batch is likely to be as large.
        let room = Vec::with_capacity(letters.len());
        mem::replace(&mut *letters, room)
    }

    fn letters(&self) -> MutexGuard<'_, Letters<Id>> {
        self.letters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Id: Listed> Drop for Outbox<Id> {
    fn drop(&mut self) {
        for topic in (0..self.wanted.len()).filter(|&topic| self.wanted[topic].load(Relaxed)) {
            Id::directory().unsubscribe(topic);
        }
    }
}
