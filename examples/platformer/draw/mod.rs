//! Everything that is put on the screen. It only reads the machines.

mod boss;
mod effects;
mod hero;
mod scenery;
mod text;

use macroquad::prelude::*;
use platformer::body::{Area, Body, WIDTH};
use platformer::world::World;

pub use text::{console, dialog};

/// In pixels.
pub const WINDOW: Vec2 = vec2(960.0, 540.0);
/// In tiles.
const VIEW: Vec2 = vec2(WIDTH, WIDTH * WINDOW.y / WINDOW.x);

const NIGHT: Color = Color::from_hex(0x0d_1024);
const MOONLIGHT: Color = Color::from_hex(0xf4_ecd0);
const MIST: Color = Color::from_hex(0x8a_9bc9);
const ICE: Color = Color::from_hex(0x6e_e7f0);
const EMBER: Color = Color::from_hex(0xff_9a3c);
const DANGER: Color = Color::from_hex(0xff_4d5e);

pub fn scenery() {
    place(Vec2::ZERO, 1.0);
    scenery::draw();
    set_default_camera();
}

pub fn world(world: &World) {
    let shake = effects::shake(world);
    let place_at = |body: Body| place(shake + vec2(body.x, body.y), body.facing);

    place(shake, 1.0);
    scenery::draw();
    effects::warning(world);
    place_at(world.arena.boss);
    boss::draw(world);
    place_at(world.arena.hero);
    hero::draw(world);
    place(shake, 1.0);
    effects::draw(world);

    set_default_camera();
    text::status(world);
}

/// From here on, drawing is in tiles from `origin`, and `x` grows the way of `facing`.
fn place(origin: Vec2, facing: f32) {
    let mirror = vec2(facing, 1.0);
    let target = mirror * (VIEW / 2.0 - origin);
    set_camera(&Camera2D { target, zoom: mirror * 2.0 / VIEW, ..Camera2D::default() });
}

fn fill(area: Area, colour: Color) {
    draw_rectangle(area.left, area.top, area.right - area.left, area.bottom - area.top, colour);
}

/// A rectangle that stands on `base`.
fn block(base: Vec2, width: f32, height: f32, colour: Color) {
    fill(Area::standing(base.x, base.y, width, height), colour);
}

fn disc(centre: Vec2, radius: f32, colour: Color) {
    draw_poly(centre.x, centre.y, 48, radius, 0.0, colour);
}

fn limb(from: Vec2, to: Vec2, thickness: f32, colour: Color) {
    draw_line(from.x, from.y, to.x, to.y, thickness, colour);
}

/// The trail of a blow that swings around `centre`, between two angles.
fn crescent(centre: Vec2, radius: f32, from: f32, to: f32, colour: Color) {
    let edge = |share: f32| {
        let direction = Vec2::from_angle(from.lerp(to, share));
        [1.0, 1.0 - 0.45 * share].map(|scale| centre + direction * radius * scale)
    };
    for slice in 0..16 {
        let ([a, b], [c, d]) = (edge(slice as f32 / 16.0), edge((slice + 1) as f32 / 16.0));
        draw_triangle(a, b, c, colour);
        draw_triangle(b, c, d, colour);
    }
}

fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}
