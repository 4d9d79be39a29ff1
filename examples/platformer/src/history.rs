//! The player's recent steps, kept for the screen.

use statemachine::Change;
use std::collections::VecDeque;

use crate::player::PlayerId;

#[derive(Debug, Default)]
pub struct History(VecDeque<Change<PlayerId>>);

impl History {
    pub const LENGTH: usize = 8;

    pub fn record(&mut self, change: Change<PlayerId>) {
        self.0.push_front(change);
        self.0.truncate(Self::LENGTH);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Change<PlayerId>> {
        self.0.iter()
    }
}
