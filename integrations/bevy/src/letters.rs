//! What is yet to be told of one type of machine, in order.

use std::collections::VecDeque;

use bevy_ecs::entity::Entity;
use statemachine::StateId;

use crate::difference;
use crate::journal::Entry;

pub enum News<Id> {
    Entry(Entry<Id>),
    /// The machine was taken out, or put back.
    Moved,
    /// The exits that follow make way for a machine that was loaded or cloned.
    Loading,
    /// The moments before this belong together, though no step ends them.
    Settled,
}

/// Letters are numbered from 0, and the numbers serve as a clock.
pub struct Letter<Id> {
    pub number: u64,
    pub entity: Entity,
    pub news: News<Id>,
}

pub struct Letters<Id> {
    queue: VecDeque<(Entity, News<Id>)>,
    delivered: u64,
    /// The number at which the batch that is being delivered ends.
    batch_end: u64,
}

impl<Id: StateId> Letters<Id> {
    pub fn new() -> Self {
        Self { queue: VecDeque::new(), delivered: 0, batch_end: 0 }
    }

    pub fn post(&mut self, entity: Entity, news: News<Id>) {
        self.queue.push_back((entity, news));
    }

    pub fn post_difference(&mut self, entity: Entity, old: &[Id], new: &[Id]) {
        for (moment, state) in difference::between(old, new) {
            self.post(entity, News::Entry(Entry::State(moment, state)));
        }
    }

    /// Makes a batch of all that has been posted, and says whether it holds anything.
    pub fn begin_batch(&mut self) -> bool {
        self.batch_end = self.posted();
        self.is_in_batch()
    }

    pub fn is_in_batch(&self) -> bool {
        self.delivered < self.batch_end
    }

    pub fn next_in_batch(&mut self) -> Option<Letter<Id>> {
        let (entity, news) = self.is_in_batch().then(|| self.queue.pop_front())??;
        self.delivered += 1;
        Some(Letter { number: self.delivered - 1, entity, news })
    }

    /// How many letters lie in the past of the code that runs now. A listener lives at the letter
    /// that it hears, until it takes a step of its own.
    pub fn now(&self) -> u64 {
        if self.posted() > self.batch_end { self.posted() } else { self.delivered }
    }

    fn posted(&self) -> u64 {
        self.delivered + self.queue.len() as u64
    }
}
