//! One attempt at a level.

use crate::TICK;
use crate::body::Body;
use crate::history::History;
use crate::level::Level;
use crate::player::{Grounded, Input, PlayerMachine};

/// The body and the history stand beside the player's machine, since they are its context.
#[derive(Debug)]
pub struct World {
    pub player: PlayerMachine,
    pub body: Body,
    pub history: History,
    pub level: Level,
    pub seconds: f32,
    pub falls: u32,
}

impl World {
    pub fn new(map: &str) -> Self {
        let level = Level::new(map);
        let mut body = Body::standing_in(level.start);
        let mut history = History::default();
        Self {
            player: PlayerMachine::start(Grounded { cooldown: 0.0 }, &mut body, &mut history),
            body,
            history,
            level,
            seconds: 0.0,
            falls: 0,
        }
    }

    pub fn tick(&mut self, input: Input) {
        self.seconds += TICK;
        self.player.update(input, &mut self.body, &mut self.history);
        self.body.advance(&self.level);
        self.level.coins.retain(|&coin| !self.body.overlaps(coin));
        if self.body.y > self.level.height {
            self.falls += 1;
            self.body = Body::standing_in(self.level.start);
        }
    }

    pub fn is_won(&self) -> bool {
        self.level.coins.is_empty() && self.body.overlaps(self.level.flag)
    }
}
