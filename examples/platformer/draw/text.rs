//! What lies over the picture, in pixels: health, dialogs and the console.

use macroquad::prelude::*;
use platformer::hero::{Alive, DASH_COOLDOWN};
use platformer::steps::{self, RecentSteps};
use platformer::world::World;
use statemachine::{Change, Machine, Manager};
use std::fmt::Display;

use super::{DANGER, ICE, MIST, MOONLIGHT, NIGHT, WINDOW, boss, disc};

const TEXT_SIZE: f32 = 16.0;
const LINE_HEIGHT: f32 = 17.0;
const MARGIN: f32 = 24.0;

pub fn status(world: &World) {
    let y = WINDOW.y - 26.0;
    for index in 0..platformer::hero::HEALTH {
        let colour = if index < world.arena.hero.health { DANGER } else { BLACK };
        heart(vec2(MARGIN + 10.0 + 26.0 * index as f32, y), colour);
    }

    let since_dash = world.hero.find::<Alive>().map_or(0.0, |alive| alive.elapsed);
    let charge = (since_dash / DASH_COOLDOWN).min(1.0);
    bar("DASH", vec2(180.0, y), 80.0, charge, if charge < 1.0 { MIST } else { ICE });

    let health = world.arena.boss.health as f32 / platformer::boss::HEALTH as f32;
    bar("GOLEM", vec2(WINDOW.x - MARGIN - 444.0, y), 400.0, health, boss::glow(world));
}

fn heart(centre: Vec2, colour: Color) {
    for side in [-1.0, 1.0] {
        disc(centre + vec2(4.5 * side, -3.0), 5.5, colour);
    }
    let [left, right, tip] = [vec2(-9.0, 0.0), vec2(9.0, 0.0), vec2(0.0, 10.0)];
    draw_triangle(centre + left, centre + right, centre + tip, colour);
}

fn bar(label: &str, at: Vec2, width: f32, share: f32, colour: Color) {
    draw_text(label, at.x, at.y + 4.0, TEXT_SIZE, MOONLIGHT);
    draw_rectangle(at.x + 42.0, at.y - 7.0, width + 4.0, 14.0, BLACK);
    draw_rectangle(at.x + 44.0, at.y - 5.0, width * share, 10.0, colour);
}

/// Dims whatever is drawn already, and writes on a band across it.
pub fn dialog(heading: &str, lines: &[&str]) {
    let spacing = 44.0;
    let height = (lines.len() + 2) as f32 * spacing;
    let top = (WINDOW.y - height) / 2.0 + 10.0;
    draw_rectangle(0.0, 0.0, WINDOW.x, WINDOW.y, NIGHT.with_alpha(0.3));
    draw_rectangle(0.0, top, WINDOW.x, height, NIGHT.with_alpha(0.85));

    let mut y = top + 1.4 * spacing;
    centred(heading, y, 4.0 * TEXT_SIZE, GOLD);
    for line in lines {
        y += spacing;
        centred(line, y, 2.0 * TEXT_SIZE, MOONLIGHT);
    }
}

fn centred(text: &str, y: f32, size: f32, colour: Color) {
    let x = (WINDOW.x - measure_text(text, None, size as u16, 1.0).width) / 2.0;
    draw_text(text, x.round(), y.round(), size, colour);
}

/// Shows each machine's stack, and the fighters' latest steps.
pub fn console(screens: &impl Manager, world: Option<&World>) {
    let height = (steps::LENGTH + 3) as f32 * LINE_HEIGHT + 8.0;
    draw_rectangle(0.0, 0.0, WINDOW.x, height, BLACK.with_alpha(0.75));
    draw_rectangle(0.0, height, WINDOW.x, 1.0, MIST.with_alpha(0.5));

    stack(MARGIN, "SCREENS", screens);
    if let Some(World { hero, boss, arena }) = world {
        stack(250.0, "HERO", hero);
        steps(250.0, &arena.hero_steps);
        stack(610.0, "BOSS", boss);
        steps(610.0, &arena.boss_steps);
    }
}

fn stack(x: f32, heading: &str, manager: &impl Manager) {
    let states: Vec<_> = manager.stack().map(|state| state.id().to_string()).collect();
    line(x, 0, heading, MIST);
    line(x, 1, &states.join(" / "), GOLD);
}

fn steps<Id>(x: f32, recent: &RecentSteps<Id>)
where
    Change<Id>: Display,
{
    for (age, change) in recent.newest_first().enumerate() {
        line(x, 2 + age, &change.to_string(), WHITE.with_alpha(1.0 - 0.12 * age as f32));
    }
}

fn line(x: f32, row: usize, text: &str, colour: Color) {
    draw_text(text, x, MARGIN + row as f32 * LINE_HEIGHT, TEXT_SIZE, colour);
}
