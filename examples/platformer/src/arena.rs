//! All that the hero's and the boss's states work on.

use fastrand::Rng;

use crate::body::{Area, Body, FLOOR, WIDTH};
use crate::boss::{self, BossId};
use crate::hero::{self, HeroId, Input};
use crate::steps::RecentSteps;

pub const LEDGES: [Area; 3] = [
    Area::standing(7.0, 13.5, 5.0, 0.5),
    Area::standing(16.0, 11.0, 6.0, 0.5),
    Area::standing(25.0, 13.5, 5.0, 0.5),
];

const WAVE_SPEED: f32 = 14.0;

#[derive(Debug)]
pub struct Arena {
    pub input: Input,
    pub hero: Body,
    pub boss: Body,
    pub waves: Vec<Wave>,
    pub effects: Vec<Effect>,
    pub seconds: f32,
    pub rng: Rng,
    pub hero_steps: RecentSteps<HeroId>,
    pub boss_steps: RecentSteps<BossId>,
}

/// A shock wave that runs along the floor.
#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub x: f32,
    pub direction: f32,
}

impl Wave {
    pub fn area(self) -> Area {
        Area::standing(self.x, FLOOR, 0.8, 0.9)
    }
}

/// Something to see for a moment, which changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub x: f32,
    pub y: f32,
    pub age: f32,
}

impl Effect {
    pub const LIFETIME: f32 = 0.4;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    Dust,
    Sparks,
    Wound,
    Quake,
}

impl Arena {
    pub fn new(seed: u64) -> Self {
        Self {
            input: Input::default(),
            hero: Body::new(3.0, 0.7, 1.4, hero::HEALTH),
            boss: Body::new(20.0, 2.4, 2.9, boss::HEALTH),
            waves: Vec::new(),
            effects: Vec::new(),
            seconds: 0.0,
            rng: Rng::with_seed(seed),
            hero_steps: RecentSteps::default(),
            boss_steps: RecentSteps::default(),
        }
    }

    /// How far the hero is to the right of the boss.
    pub fn gap(&self) -> f32 {
        self.hero.x - self.boss.x
    }

    pub fn show(&mut self, kind: EffectKind, at: Body) {
        self.effects.push(Effect { kind, x: at.x, y: at.y, age: 0.0 });
    }

    pub fn advance(&mut self, dt: f32) {
        self.seconds += dt;
        self.hero.advance(dt, &LEDGES);
        self.boss.advance(dt, &[]);
        self.waves.retain_mut(|wave| {
            wave.x += wave.direction * WAVE_SPEED * dt;
            (0.0..WIDTH).contains(&wave.x)
        });
        self.effects.retain_mut(|effect| {
            effect.age += dt;
            effect.age < Effect::LIFETIME
        });
    }
}
