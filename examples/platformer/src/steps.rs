//! A machine's recent steps, kept for the console.

use statemachine::Change;
use std::collections::VecDeque;

pub const LENGTH: usize = 6;

#[derive(Debug)]
pub struct RecentSteps<Id>(VecDeque<Change<Id>>);

impl<Id> RecentSteps<Id> {
    pub fn record(&mut self, change: Change<Id>) {
        self.0.push_front(change);
        self.0.truncate(LENGTH);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Change<Id>> {
        self.0.iter()
    }
}

impl<Id> Default for RecentSteps<Id> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}
