//! Everything that is put on the screen.

use macroquad::prelude::*;
use platformer::body::Body;
use platformer::history::History;
use platformer::level::{Level, Tile};
use platformer::world::World;

pub const WIDTH: f32 = 1040.0;
pub const HEIGHT: f32 = 480.0;
pub const SKY: Color = Color::from_hex(0x1d_2540);

/// Pixels to a tile.
const SCALE: f32 = 32.0;
const TEXT_SIZE: u16 = 16;
const LINE_HEIGHT: f32 = 24.0;

const PANEL: Color = Color::from_hex(0x11_1526);
const EARTH: Color = Color::from_hex(0x4a_5578);
const TURF: Color = Color::from_hex(0x8a_9bc9);

pub fn world(world: &World) {
    let colour = world.player.colour().map_or(WHITE, Color::from_hex);
    level(&world.level);
    player(&world.body, colour);
    panel(world, colour);
}

/// Dims whatever is drawn already, and writes on a band across it.
pub fn dialog(heading: &str, lines: &[&str]) {
    let spacing = 2.0 * LINE_HEIGHT;
    let height = (lines.len() + 2) as f32 * spacing;
    let top = (HEIGHT - height) / 2.0;
    draw_rectangle(0.0, 0.0, WIDTH, HEIGHT, BLACK.with_alpha(0.35));
    draw_rectangle(0.0, top, WIDTH, height, BLACK.with_alpha(0.75));

    let mut y = top + 1.3 * spacing;
    centred(heading, y, 4 * TEXT_SIZE, GOLD);
    for line in lines {
        y += spacing;
        centred(line, y, 2 * TEXT_SIZE, WHITE);
    }
}

fn centred(text: &str, y: f32, size: u16, colour: Color) {
    let x = (WIDTH - measure_text(text, None, size, 1.0).width) / 2.0;
    draw_text(text, x.round(), y.round(), size.into(), colour);
}

fn level(level: &Level) {
    for &block in &level.blocks {
        let Vec2 { x, y } = corner(block);
        draw_rectangle(x, y, SCALE, SCALE, EARTH);
        let above = Tile { y: block.y - 1.0, ..block };
        if !level.blocks.contains(&above) {
            draw_rectangle(x, y, SCALE, 5.0, TURF);
        }
    }

    for &coin in &level.coins {
        let Vec2 { x, y } = corner(coin) + SCALE / 2.0;
        draw_circle(x, y, 9.0, GOLD);
    }

    let top = corner(level.flag) + vec2(6.0, -16.0);
    let cloth = if level.coins.is_empty() { GOLD } else { GRAY };
    draw_triangle(top, top + vec2(28.0, 11.0), top + vec2(0.0, 22.0), cloth);
    draw_rectangle(top.x - 2.0, top.y, 3.0, SCALE + 16.0, WHITE);
}

fn corner(tile: Tile) -> Vec2 {
    vec2(tile.x, tile.y) * SCALE
}

fn player(body: &Body, colour: Color) {
    let (x, y, size) = (body.x * SCALE, body.y * SCALE, Body::SIZE * SCALE);
    draw_rectangle(x, y, size, size, colour);
    let glance = body.velocity_x.clamp(-3.0, 3.0);
    for eye in [6.0, 14.0] {
        draw_rectangle(x + eye + glance, y + 6.0, 4.0, 7.0, PANEL);
    }
}

fn panel(world: &World, player_colour: Color) {
    let left = world.level.width * SCALE;
    draw_rectangle(left, 0.0, WIDTH - left, HEIGHT, PANEL);
    let mut y = 12.0;
    let mut line = |text: &str, colour| {
        y += LINE_HEIGHT;
        draw_text(text, left + 20.0, y, TEXT_SIZE.into(), colour);
    };

    line(&format!("Coins left  {}", world.level.coins.len()), GOLD);
    line(&format!("Falls       {}", world.falls), WHITE);
    line(&format!("Seconds     {:.1}", world.seconds), WHITE);

    line("", WHITE);
    line("STATE", TURF);
    let states: Vec<_> = world.player.stack().map(|state| state.id().name()).collect();
    line(&states.join(" / "), player_colour);

    line("", WHITE);
    line("RECENT STEPS", TURF);
    for (age, change) in world.history.newest_first().enumerate() {
        let [from, to] = [change.from, change.to].map(|id| id.map_or("", |id| id.name()));
        let faded = WHITE.with_alpha(1.0 - 0.7 * age as f32 / History::LENGTH as f32);
        line(&format!("{:5} {from:4} -> {to}", change.step), faded);
    }
}
