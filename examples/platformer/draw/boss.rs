//! The golem, drawn from the feet and facing right. Each attack has a pose that gives it away.

use macroquad::prelude::*;
use platformer::arena::EffectKind;
use platformer::boss::{Awake, Boss, Phase};
use platformer::world::World;

use super::{DANGER, EMBER, ICE, MIST, NIGHT, block, crescent, disc, limb, mix};

const ROCK: Color = Color::from_hex(0x7c_84a8);

struct Pose {
    /// How far the trunk is from where it is when standing.
    lean: Vec2,
    /// The angle of the arms: 0 is ahead, and more is downward.
    arms: f32,
}

pub fn draw(world: &World) {
    let Some(state) = world.boss.current() else { return };
    let seconds = world.arena.seconds;
    let Pose { lean, arms } = pose(state, seconds);

    let mut effects = world.arena.effects.iter();
    let struck = effects.any(|effect| effect.kind == EffectKind::Sparks && effect.age < 0.07);
    let rock = if struck { WHITE } else { ROCK };
    let shade = mix(rock, NIGHT, 0.35);
    let glow = glow(world);

    let chest = vec2(0.0, -1.75) + lean;
    arm(chest + vec2(0.65, -0.4), arms - 0.25, shade);
    let stride = if world.arena.boss.velocity_x == 0.0 { 0.0 } else { (seconds * 12.0).sin() };
    for side in [-1.0, 1.0] {
        let foot = vec2(0.55 * side, (0.25 * stride * side).min(0.0));
        limb(chest + vec2(0.4 * side, 0.4), foot - vec2(0.0, 0.2), 0.6, shade);
        block(foot + vec2(0.1, 0.0), 0.9, 0.35, shade);
    }
    draw_poly(chest.x, chest.y, 6, 1.15, 0.0, rock);
    disc(chest + vec2(0.3, 0.1), 0.5, glow.with_alpha(0.25));
    draw_poly(chest.x + 0.3, chest.y + 0.1, 4, 0.32, 0.0, glow);

    let chin = chest + vec2(0.5, -0.55);
    for x in [-0.4, 0.4] {
        let root = chin + vec2(x, -0.65);
        draw_triangle(root - vec2(0.15, 0.0), root + vec2(0.15, 0.0), root + vec2(x, -0.5), MIST);
    }
    block(chin, 1.1, 0.7, shade);
    for x in [-0.05, 0.33] {
        block(chin + vec2(x, -0.3), 0.22, 0.14, glow);
    }
    arm(chest + vec2(-0.65, -0.4), arms, mix(rock, WHITE, 0.15));

    match state {
        Boss::Swipe(_) => crescent(vec2(0.6, -1.2), 3.6, -0.9, 0.33, glow.with_alpha(0.7)),
        Boss::Roar(roar) => {
            for delay in [0.0, 0.33, 0.67] {
                let spread = (2.0 * roar.elapsed + delay).fract();
                let colour = glow.with_alpha(1.0 - spread);
                draw_poly_lines(chest.x, chest.y, 48, 1.5 + 5.0 * spread, 0.0, 0.1, colour);
            }
        }
        _ => {}
    }
}

/// The colour of the golem's eyes, core and health.
pub fn glow(world: &World) -> Color {
    match world.boss.find::<Awake>().map(|awake| awake.phase) {
        Some(Phase::Calm) => ICE,
        Some(Phase::Enraged) => mix(DANGER, EMBER, 0.5),
        None => MIST,
    }
}

fn pose(state: &Boss, seconds: f32) -> Pose {
    let tremble = 0.05 * (seconds * 70.0).sin();
    let (x, y, arms) = match state {
        Boss::Asleep(_) => (0.1, 0.6, 1.0),
        Boss::Raise(raise) => (-0.3, -0.1, 1.4 - 3.6 * (5.0 * raise.elapsed).min(1.0)),
        Boss::Swipe(_) => (0.6, 0.2, 0.2),
        Boss::Brace(_) => (tremble - 0.4, 0.3, 2.6),
        Boss::Charge(_) => (0.6, 0.2, 2.9),
        Boss::Crouch(_) => (tremble, 0.6, 2.2),
        Boss::Leap(_) => (0.0, -0.1, -1.7),
        Boss::Slam(_) => (0.3, 0.6, 0.9),
        Boss::Rest(rest) => (0.25, 0.35 + 0.06 * (8.0 * rest.elapsed).sin(), 1.2),
        Boss::Roar(_) => (tremble, -0.2, -2.0),
        Boss::Crumble(crumble) => (tremble, 0.45 * crumble.elapsed, 1.4 - 0.55 * crumble.elapsed),
        _ => (0.1, 0.0, 1.5 + 0.3 * (seconds * 12.0).sin()),
    };
    Pose { lean: vec2(x, y), arms }
}

fn arm(shoulder: Vec2, angle: f32, colour: Color) {
    let fist = shoulder + Vec2::from_angle(angle) * 1.35;
    limb(shoulder, fist, 0.45, mix(colour, NIGHT, 0.2));
    draw_poly(shoulder.x, shoulder.y, 5, 0.55, 20.0, colour);
    draw_poly(fist.x, fist.y, 6, 0.52, angle.to_degrees(), colour);
}
