//! The hero, who runs, jumps, dashes and swings a sword.

use statemachine::{Change, Next, machine};

use crate::arena::{Arena, EffectKind};
use crate::body::{Area, GRAVITY};

#[machine(
    context(arena: &mut Arena),
    update(dt: f32),
    clock = update.dt,
    decide(),
    press = event(button: Button),
    hit = event(by: Area),
    on_change = record,
    derive(Debug),
)]
#[derive(Debug)]
pub enum Hero {
    /// `elapsed` is the time since the last dash. It runs on under a stun.
    #[state(initial, children(Grounded, Airborne, Dash, Combo), timed, while_paused(update))]
    #[state(goto(Dash, Combo, Dead), push(Stunned))]
    Alive {
        elapsed: f32,
    },

    #[state(children(Idle, Run), goto(Jump, Coyote))]
    Grounded,
    #[state(goto(Run))]
    Idle,
    #[state(goto(Idle))]
    Run,

    #[state(children(Fall, Jump, Coyote), goto(Grounded))]
    Airborne,
    Fall,
    #[state(goto(Fall))]
    Jump,
    /// Just off a ledge, where a late jump still counts.
    #[state(goto(Jump), after(COYOTE_TIME, goto(Fall)))]
    Coyote,

    #[state(after(0.18, goto(Fall)))]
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
    #[state(goto(Combo), after(combo.swing().recovery, goto(Fall)))]
    Recover,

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
        match button {
            Button::Dash if self.elapsed >= DASH_COOLDOWN => {
                self.elapsed = 0.0;
                Next::goto(Dash)
            }
            Button::Attack => Next::goto(Combo::default()),
            _ => Next::pass(),
        }
    }

    fn hit(&mut self, by: Area, arena: &mut Arena) -> Next<Hero, Self> {
        arena.show(EffectKind::Wound, arena.hero);
        let hero = &mut arena.hero;
        hero.health -= 1;
        hero.velocity_x = 5.0 * (hero.x - by.middle()).signum();
        hero.jump(12.0);
        if hero.health == 0 { Next::goto(Dead) } else { Next::push(Stunned) }
    }
}

impl HeroHooks for Grounded {
    fn enter(&mut self, arena: &mut Arena) {
        arena.show(EffectKind::Dust, arena.hero);
    }

    fn decide(&mut self, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.hero.on_ground { Next::stay() } else { Next::goto(Coyote) }
    }

    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        arena.hero.run(arena.input.direction * RUN_SPEED);
        Next::stay()
    }

    fn press(&mut self, button: Button, _: &mut Arena) -> Next<Hero, Self> {
        if button == Button::Jump { Next::goto(Jump) } else { Next::pass() }
    }
}

impl HeroHooks for Idle {
    fn decide(&mut self, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.input.direction == 0.0 { Next::stay() } else { Next::goto(Run) }
    }
}

impl HeroHooks for Run {
    fn decide(&mut self, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.input.direction == 0.0 { Next::goto(Idle) } else { Next::stay() }
    }
}

impl HeroHooks for Airborne {
    // This is asked on arrival too. So a dash or a combo can always end in `Fall`, and one that
    // ends on the ground is `Grounded` within the same update.
    fn decide(&mut self, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.hero.on_ground { Next::goto(Grounded) } else { Next::stay() }
    }

    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        arena.hero.run(arena.input.direction * RUN_SPEED);
        Next::stay()
    }
}

impl HeroHooks for Fall {}

impl HeroHooks for Jump {
    fn enter(&mut self, arena: &mut Arena) {
        arena.hero.jump(JUMP_SPEED);
    }

    fn update(&mut self, dt: f32, arena: &mut Arena) -> Next<Hero, Self> {
        // Letting go doubles gravity, so a tap gives a low hop.
        if !arena.input.jump {
            arena.hero.velocity_y += GRAVITY * dt;
        }
        if arena.hero.velocity_y < 0.0 { Next::stay() } else { Next::goto(Fall) }
    }
}

impl HeroHooks for Coyote {
    fn press(&mut self, button: Button, _: &mut Arena) -> Next<Hero, Self> {
        if button == Button::Jump { Next::goto(Jump) } else { Next::pass() }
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

    // To stay is to consume the hit, so `Alive` never hears of it.
    fn hit(&mut self, _: Area, _: &mut Arena) -> Next<Hero, Self> {
        Next::stay()
    }
}

impl Combo {
    pub fn swing(&self) -> Swing {
        SWINGS[self.count]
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

impl ComboHooks for Recover {
    fn decide(&mut self, combo: &mut Combo, _: &mut Arena) -> Next<Hero, Self> {
        let count = combo.count + 1;
        if combo.queued && count < SWINGS.len() {
            Next::goto(Combo { count, ..Combo::default() })
        } else {
            Next::stay()
        }
    }
}

// Events stop at this layer: a stunned hero can neither act nor be hit again.
impl HeroHooks for Stunned {}

impl HeroHooks for Dead {
    fn update(&mut self, _: f32, arena: &mut Arena) -> Next<Hero, Self> {
        if arena.hero.on_ground {
            arena.hero.velocity_x = 0.0;
        }
        Next::stay()
    }
}
