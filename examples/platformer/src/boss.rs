//! The boss, a golem that marks the ground before each of its three attacks.

use statemachine::{Change, Next, machine};

use crate::arena::{Arena, EffectKind, Wave};
use crate::body::{Area, Body, FLOOR, GRAVITY};

#[machine(
    context(arena: &mut Arena),
    update(dt: f32),
    clock = update.dt,
    decide(),
    warning = query() -> Option<Area> { None },
    hitbox = query(body: &Body) -> Option<Area> { None },
    on_change = record,
    derive(Debug),
)]
#[derive(Debug)]
pub enum Boss {
    #[state(initial, after(1.5, goto(Stalk)))]
    Asleep,
    #[state(children(Stalk, Pick, Raise, Swipe, Brace, Charge, Crouch, Leap, Slam, Rest))]
    #[state(lend, when(arena.boss.health == 0, goto(Crumble)))]
    #[derive(Default)]
    Awake { phase: Phase, target: Area },

    #[state(when(arena.gap().abs() < REACH, goto(Pick)), after(0.8, goto(Pick)))]
    Stalk,
    #[state(goto(Raise, Brace, Crouch), push(Roar))]
    Pick,

    #[state(after(0.7 / awake.tempo(), goto(Swipe)), warning = Some(awake.target))]
    Raise,
    #[state(after(0.15, goto(Rest)), hitbox = Some(awake.target))]
    Swipe,

    #[state(after(0.9 / awake.tempo(), goto(Charge)), warning = Some(awake.target))]
    Brace,
    #[state(when(arena.boss.room_ahead() == 0.0, goto(Rest)), hitbox = Some(body.area()))]
    Charge,

    #[state(after(0.4 / awake.tempo(), goto(Leap)), warning = Some(awake.target))]
    Crouch,
    #[state(when(arena.boss.on_ground, goto(Slam)), warning = Some(awake.target))]
    Leap,
    #[state(after(0.15, goto(Rest)), hitbox = Some(awake.target))]
    Slam,

    #[state(after(1.2 / awake.tempo(), goto(Stalk)))]
    Rest,
    #[state(after(1.5, pop))]
    Roar,
    #[state(after(2.0, quit))]
    Crumble,
}

pub const HEALTH: u32 = 60;
const REACH: f32 = 4.2;
const WALK_SPEED: f32 = 3.0;
const CHARGE_SPEED: f32 = 18.0;
const LEAP_SPEED: f32 = 27.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Calm,
    /// From half health: faster, and a slam sends out waves.
    Enraged,
}

fn record(change: Change<BossId>, arena: &mut Arena) {
    arena.boss_steps.record(change);
}

impl Awake {
    fn tempo(&self) -> f32 {
        match self.phase {
            Phase::Calm => 1.0,
            Phase::Enraged => 1.4,
        }
    }
}

impl AwakeHooks for Stalk {
    fn update(&mut self, awake: &mut Awake, _: f32, arena: &mut Arena) -> Next<Boss, Self> {
        arena.boss.run(arena.gap().signum() * WALK_SPEED * awake.tempo());
        Next::stay()
    }

    fn exit(&mut self, _: &mut Awake, arena: &mut Arena) {
        arena.boss.velocity_x = 0.0;
    }
}

// `decide` is asked on arrival, so no frame is ever spent in `Pick`.
impl AwakeHooks for Pick {
    fn decide(&mut self, awake: &mut Awake, arena: &mut Arena) -> Next<Boss, Self> {
        if awake.phase == Phase::Calm && arena.boss.health <= HEALTH / 2 {
            awake.phase = Phase::Enraged;
            return Next::push(Roar);
        }

        arena.boss.turn(arena.gap());
        let boss = arena.boss;
        if arena.gap().abs() < REACH && arena.rng.f32() < 0.5 {
            awake.target = boss.ahead(REACH);
            Next::goto(Raise)
        } else if boss.room_ahead() > REACH && arena.rng.bool() {
            awake.target = boss.ahead(boss.room_ahead() + boss.width / 2.0);
            Next::goto(Brace)
        } else {
            awake.target = Area::standing(boss.within_walls(arena.hero.x), FLOOR, 5.0, 6.5);
            Next::goto(Crouch)
        }
    }
}

impl AwakeHooks for Charge {
    fn update(&mut self, awake: &mut Awake, _: f32, arena: &mut Arena) -> Next<Boss, Self> {
        arena.boss.run(arena.boss.facing * CHARGE_SPEED * awake.tempo());
        Next::stay()
    }

    fn exit(&mut self, _: &mut Awake, arena: &mut Arena) {
        arena.boss.velocity_x = 0.0;
        arena.show(EffectKind::Quake, arena.boss);
    }
}

impl AwakeHooks for Leap {
    fn enter(&mut self, awake: &mut Awake, arena: &mut Arena) {
        let flight_time = 2.0 * LEAP_SPEED / GRAVITY;
        arena.boss.run((awake.target.middle() - arena.boss.x) / flight_time);
        arena.boss.jump(LEAP_SPEED);
    }

    fn exit(&mut self, _: &mut Awake, arena: &mut Arena) {
        arena.boss.velocity_x = 0.0;
    }
}

impl AwakeHooks for Slam {
    fn enter(&mut self, awake: &mut Awake, arena: &mut Arena) {
        arena.show(EffectKind::Quake, arena.boss);
        if awake.phase == Phase::Enraged {
            arena.waves.extend([-1.0, 1.0].map(|direction| Wave { x: arena.boss.x, direction }));
        }
    }
}

impl BossHooks for Crumble {
    fn enter(&mut self, arena: &mut Arena) {
        arena.waves.clear();
        arena.show(EffectKind::Quake, arena.boss);
    }
}
