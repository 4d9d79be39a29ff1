//! One fight.

use crate::TICK;
use crate::arena::Arena;
use crate::boss::{Asleep, BossMachine};
use crate::hero::{Alive, Button, DASH_COOLDOWN, HeroMachine, Input};

/// The arena stands beside the two machines, since it is their context.
#[derive(Debug)]
pub struct World {
    pub hero: HeroMachine,
    pub boss: BossMachine,
    pub arena: Arena,
}

/// How a fight has ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub won: bool,
    pub seconds: f32,
}

impl World {
    /// The same seed and the same inputs give the same fight.
    pub fn new(seed: u64) -> Self {
        let mut arena = Arena::new(seed);
        Self {
            hero: HeroMachine::start(Alive { elapsed: DASH_COOLDOWN }, &mut arena),
            boss: BossMachine::start(Asleep, &mut arena),
            arena,
        }
    }

    /// `None` while both fighters stand.
    pub fn outcome(&self) -> Option<Outcome> {
        let won = self.hero.is_running();
        let is_over = !won || !self.boss.is_running();
        is_over.then_some(Outcome { won, seconds: self.arena.seconds })
    }

    pub fn press(&mut self, button: Button) {
        self.hero.press(button, &mut self.arena);
    }

    pub fn tick(&mut self, input: Input) {
        let Self { hero, boss, arena } = self;
        arena.input = input;
        hero.update(TICK, arena);
        boss.update(TICK, arena);
        arena.advance(TICK);

        let waves = arena.waves.iter().map(|wave| wave.area());
        let mut dangers = waves.chain(boss.hitbox(&arena.boss).flatten());
        if let Some(danger) = dangers.find(|danger| danger.overlaps(arena.hero.area())) {
            hero.hit(danger, arena);
        }
    }
}
