//! The moonlit ruin.

use fastrand::Rng;
use macroquad::prelude::*;
use platformer::arena::LEDGES;
use platformer::body::{Area, FLOOR};

use super::{MIST, MOONLIGHT, NIGHT, VIEW, block, disc, fill, mix};

const DUSK: Color = Color::from_hex(0x5b_3f78);
const STONE: Color = Color::from_hex(0x34_3b60);

pub fn draw() {
    // The same seed in every frame, so that the stars stay where they are.
    let mut rng = Rng::with_seed(3);
    sky(&mut rng);
    mountains(&mut rng, 8.0, mix(DUSK, NIGHT, 0.48));
    mountains(&mut rng, 4.5, mix(DUSK, NIGHT, 0.63));
    ledges();
    floor(&mut rng);
}

fn sky(rng: &mut Rng) {
    clear_background(NIGHT);
    for band in 0..64 {
        let share = band as f32 / 64.0;
        draw_rectangle(0.0, share * FLOOR, VIEW.x, FLOOR / 64.0, mix(NIGHT, DUSK, share * 1.2));
    }
    for _ in 0..90 {
        let star = vec2(rng.f32() * VIEW.x, rng.f32() * 11.0);
        block(star, 0.07, 0.07, MOONLIGHT.with_alpha(rng.f32()));
    }

    let moon = vec2(25.5, 7.8);
    for halo in [4.2, 3.3, 2.6] {
        disc(moon, halo, MOONLIGHT.with_alpha(0.04));
    }
    disc(moon, 2.0, MOONLIGHT);
    for (x, y, radius) in [(-0.7, -0.6, 0.45), (0.8, 0.1, 0.3), (-0.1, 0.9, 0.22)] {
        disc(moon + vec2(x, y), radius, DUSK.with_alpha(0.14));
    }
}

fn mountains(rng: &mut Rng, height: f32, colour: Color) {
    for peak in 0..9 {
        let foot = vec2(4.0 * peak as f32 + 2.0 * rng.f32() - 1.0, FLOOR);
        let rise = height * (0.6 + 0.4 * rng.f32());
        draw_triangle(foot - vec2(6.0, 0.0), foot - vec2(0.0, rise), foot + vec2(6.0, 0.0), colour);
    }
}

fn ledges() {
    let shade = mix(DUSK, NIGHT, 0.82);
    for ledge in LEDGES {
        for x in [ledge.left + 0.8, ledge.right - 0.8] {
            block(vec2(x, FLOOR), 0.6, FLOOR - ledge.bottom, shade);
            block(vec2(x, FLOOR), 0.9, 0.3, shade);
            block(vec2(x, ledge.bottom + 0.3), 0.9, 0.3, shade);
        }
        fill(ledge, STONE);
        fill(Area { bottom: ledge.top + 0.13, ..ledge }, MIST);
    }
}

fn floor(rng: &mut Rng) {
    draw_rectangle(-1.0, FLOOR, VIEW.x + 2.0, 3.0, NIGHT);
    for row in 0..3 {
        for column in 0..=16 {
            let base = vec2((2 * column + row % 2) as f32, FLOOR + 0.8 * (row + 1) as f32);
            block(base, 1.93, 0.73, mix(STONE, NIGHT, 0.3 * row as f32 + 0.2 * rng.f32()));
        }
    }
    draw_rectangle(-1.0, FLOOR, VIEW.x + 2.0, 0.13, MIST);
}
