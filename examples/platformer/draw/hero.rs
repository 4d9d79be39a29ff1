//! The hero, drawn from the feet and facing right. A state's `elapsed` drives its animation.

use macroquad::prelude::*;
use platformer::hero::{Combo, Hero, STRIKE_TIME};
use platformer::world::World;

use super::{DANGER, EMBER, ICE, MOONLIGHT, NIGHT, block, crescent, disc, limb};

const CLOAK: Color = Color::from_hex(0x3f_b8af);
const HAND: Vec2 = vec2(0.15, -0.65);

/// The sword's angle at the start and the end of each swing of the combo.
const ARCS: [(f32, f32); 3] = [(-1.5, 0.4), (0.5, -1.1), (-2.4, 0.3)];

pub fn draw(world: &World) {
    let Some(state) = world.hero.current() else { return };
    let seconds = world.arena.seconds;

    let (cloak, stride) = match state {
        Hero::Run(_) => (CLOAK, 0.3 * (seconds * 20.0).sin()),
        Hero::Jump(_) | Hero::Coyote(_) | Hero::Fall(_) => (CLOAK, 0.2),
        Hero::Dash(dash) => {
            for (y, length) in [(-1.15, 14.0), (-0.7, 22.0), (-0.25, 17.0)] {
                limb(vec2(0.0, y), vec2(-length * dash.elapsed, y), 0.16, ICE.with_alpha(0.5));
            }
            (ICE, 0.4)
        }
        Hero::Stunned(stunned) => {
            for star in 0..3 {
                let orbit = Vec2::from_angle(12.0 * stunned.elapsed + 2.1 * star as f32);
                disc(vec2(0.0, -1.75) + orbit * vec2(0.5, 0.15), 0.1, GOLD);
            }
            (DANGER, 0.25)
        }
        Hero::Dead(dead) => (DANGER.with_alpha((1.0 - dead.elapsed).max(0.0)), 0.25),
        _ => (CLOAK, 0.0),
    };
    figure(cloak, stride, seconds);

    match world.hero.find::<Combo>() {
        Some(combo) => swing(combo, state),
        None => sword(-0.9, 0.9, cloak.a),
    }
}

fn figure(cloak: Color, stride: f32, seconds: f32) {
    let [skin, scarf, eye] = [MOONLIGHT, EMBER, NIGHT].map(|colour| colour.with_alpha(cloak.a));
    for side in [-1.0, 1.0] {
        limb(vec2(0.1 * side, -0.45), vec2((0.12 + stride) * side, 0.0), 0.15, skin);
    }
    draw_triangle(vec2(0.0, -1.35), vec2(-0.48, -0.3), vec2(0.4, -0.3), cloak);
    let tail = vec2(-0.9, -0.85 + 0.12 * (seconds * 9.0).sin());
    draw_triangle(vec2(0.0, -1.05), vec2(0.0, -0.78), tail, scarf);
    disc(vec2(0.0, -1.17), 0.3, cloak);
    disc(vec2(0.08, -1.15), 0.21, skin);
    block(vec2(0.16, -1.1), 0.07, 0.14, eye);
}

fn swing(combo: &Combo, state: &Hero) {
    let (from, to) = ARCS[combo.count];
    let angle = match state {
        Hero::WindUp(_) => from,
        Hero::Strike(strike) => {
            let angle = from.lerp(to, (strike.elapsed / STRIKE_TIME).sqrt());
            let colour = if combo.swing().damage > 1 { GOLD } else { WHITE };
            crescent(HAND, combo.swing().reach - HAND.x, from, angle, colour.with_alpha(0.8));
            angle
        }
        _ => to,
    };
    sword(angle, 1.3, 1.0);
}

fn sword(angle: f32, length: f32, alpha: f32) {
    let along = Vec2::from_angle(angle);
    let (hilt, across) = (HAND + along * 0.2, along.perp());
    let steel = WHITE.with_alpha(alpha);
    draw_triangle(hilt + across * 0.09, hilt - across * 0.09, hilt + along * length, steel);
    limb(hilt + across * 0.18, hilt - across * 0.18, 0.08, GOLD.with_alpha(alpha));
}
