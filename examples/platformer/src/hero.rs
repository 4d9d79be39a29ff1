//! The hero, who runs, jumps, dashes and swings a sword.

use statemachine::{Change, Next, machine};

use crate::arena::{Arena, EffectKind};
use crate::body::{Area, GRAVITY};

#[machine(
    context(arena: &mut Arena),
    update(dt: f32),
    clock = update.dt,
    press = event(button: Button),
    hit = event(by: Area),
    on_change = record,
    derive(Debug),
)]
#[derive(Debug)]
pub enum Hero {
    /// `elapsed` is the time since the last dash. It runs on under a stun.
    #[state(initial, children(Grounded, Airborne, Dash, Combo), timed, while_paused(update))]
    #[state(goto(Dash), on(press(Button::Attack), goto(Combo)))]
    #[state(on(hit if arena.hero.health == 0, goto(Dead)), on(hit, push(Stunned)))]
    Alive {
        elapsed: f32,
    },

    #[state(children(Idle, Run), when(!arena.hero.on_ground, goto(Coyote)))]
    #[state(on(press(Button::Jump), goto(Jump)))]
    Grounded,
    #[state(when(arena.input.direction != 0.0, goto(Run)))]
    Idle,
    #[state(when(arena.input.direction == 0.0, goto(Idle)))]
    Run,

    /// A `when` is asked on arrival too. So a dash or a combo can always end in `Fall`, and one
    /// that ends on the ground is `Grounded` within the same update.
    #[state(children(Fall, Jump, Coyote), when(arena.hero.on_ground, goto(Grounded)))]
    Airborne,
    Fall,
    #[state(when(arena.hero.velocity_y >= 0.0, goto(Fall)))]
    Jump,
    /// Just off a ledge, where a late jump still counts.
    #[state(on(press(Button::Jump), goto(Jump)), after(COYOTE_TIME, goto(Fall)))]
    Coyote,

    /// To stay is to consume a hit, so `Alive` never hears of it.
    #[state(on(hit, stay), after(0.18, goto(Fall)))]
    Dash,

    #[state(children(WindUp, Strike, Recover), lend)]
    #[derive(Default)]
    Combo {
        count: usize,
        landed: bool,
        queued: bool,
    },
    #[state(after(combo.swing().wind_up, goto(Strike)))]
    WindUp,
    #[state(after(STRIKE_TIME, goto(Recover)))]
    Strike,
    #[state(when(let Some(next) = combo.follow_up(), goto(Combo = next)))]
    #[state(after(combo.swing().recovery, goto(Fall)))]
    Recover,

    /// Events stop at this layer: a stunned hero can neither act nor be hit again.
    #[state(after(STUN_TIME, pop))]
    Stunned,
    #[state(after(1.2, quit))]
    Dead,
}

pub const HEALTH: u32 = 5;
pub const COYOTE_TIME: f32 = 0.1;
pub const DASH_COOLDOWN: f32 = 0.8;
pub const STRIKE_TIME: f32 = 0.1;
pub const STUN_TIME: f32 = 0.5;
const RUN_SPEED: f32 = 9.0;
const DASH_SPEED: f32 = 26.0;
const JUMP_SPEED: f32 = 21.0;

const SWINGS: [Swing; 3] = [
    Swing { wind_up: 0.08, recovery: 0.2, reach: 1.9, damage: 1 },
    Swing { wind_up: 0.1, recovery: 0.2, reach: 1.9, damage: 1 },
    Swing { wind_up: 0.24, recovery: 0.35, reach: 2.5, damage: 3 },
];

#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub wind_up: f32,
    pub recovery: f32,
    pub reach: f32,
    pub damage: u32,
}

/// What is held down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// From -1 for left to 1 for right.
    pub direction: f32,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Jump,
    Dash,
    Attack,
}

fn record(change: Change<HeroId>, arena: &mut Arena) {
    arena.hero_steps.record(change);
}

// An event goes to the innermost state first, so `Alive` gets what its children pass.
impl HeroHooks for Alive {
    fn press(&mut self, button: Button, _: &mut Arena) -> Next<Hero, Self> {
        if button != Button::Dash || self.elapsed < DASH_COOLDOWN {
            return Next::pass();
        }
        self.elapsed = 0.0;
        Next::goto(Dash)
    }

    // The triggers for a hit are asked after this, so they see the health that is left.
    fn hit(&mut self, by: Area, arena: &mut Arena) -> Next<Hero, Self> {
        arena.show(EffectKind::Wound, arena.hero);
        let hero = &mut arena.hero;
        hero.health -= 1;
        hero.velocity_x = 5.0 * (hero.x - by.middle()).signum();
        hero.jump(12.0);
        Next::stay()
    }
}

impl HeroHooks for Grounded {
    fn enter(&mut self, arena: &mut Arena) {
        arena.show(EffectKind::Dust, arena.hero);
    }

    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        arena.hero.run(arena.input.direction * RUN_SPEED);
        Next::stay()
    }
}

impl HeroHooks for Airborne {
    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        arena.hero.run(arena.input.direction * RUN_SPEED);
        Next::stay()
    }
}

impl HeroHooks for Jump {
    fn enter(&mut self, arena: &mut Arena) {
        arena.hero.jump(JUMP_SPEED);
    }

    fn update(&mut self, dt: f32, arena: &mut Arena) -> Next<Hero, Self> {
        // Letting go doubles gravity, so a tap gives a low hop.
        if !arena.input.jump {
            arena.hero.velocity_y += GRAVITY * dt;
        }
        Next::stay()
    }
}

impl HeroHooks for Dash {
    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        arena.hero.turn(arena.input.direction);
        arena.hero.run(arena.hero.facing * DASH_SPEED);
        arena.hero.velocity_y = 0.0;
        Next::stay()
    }

    fn exit(&mut self, arena: &mut Arena) {
        arena.hero.velocity_x = 0.0;
    }
}

impl Combo {
    pub fn swing(&self) -> Swing {
        SWINGS[self.count]
    }

    fn follow_up(&self) -> Option<Self> {
        let count = self.count + 1;
        (self.queued && count < SWINGS.len()).then(|| Self { count, ..Self::default() })
    }
}

impl HeroHooks for Combo {
    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.hero.on_ground {
            arena.hero.velocity_x = 0.0;
        }
        Next::stay()
    }

    fn press(&mut self, button: Button, _: &mut Arena) -> Next<Hero, Self> {
        if button != Button::Attack {
            return Next::pass();
        }
        self.queued = true;
        Next::stay()
    }
}

impl ComboHooks for WindUp {
    fn update(&mut self, _: &mut Combo, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        arena.hero.turn(arena.input.direction);
        Next::stay()
    }
}

// A stun covers this state and stops its updates, so the blade cannot hurt meanwhile.
impl ComboHooks for Strike {
    fn update(&mut self, combo: &mut Combo, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        let Swing { reach, damage, .. } = combo.swing();
        if !combo.landed && arena.hero.ahead(reach).overlaps(arena.boss.area()) {
            combo.landed = true;
            arena.boss.health = arena.boss.health.saturating_sub(damage);
            arena.show(EffectKind::Sparks, arena.boss);
        }
        Next::stay()
    }
}

impl HeroHooks for Dead {
    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.hero.on_ground {
            arena.hero.velocity_x = 0.0;
        }
        Next::stay()
    }
}
