//! Warnings, waves, sparks and tremors.

use macroquad::prelude::*;
use platformer::arena::{Effect, EffectKind};
use platformer::body::{Area, FLOOR};
use platformer::boss::Slam;
use platformer::world::World;
use std::f32::consts::PI;

use super::{DANGER, EMBER, MIST, boss, fill, limb};

/// Marks where the boss is about to strike.
pub fn warning(world: &World) {
    let Some(area) = world.boss.warning().flatten() else { return };
    let pulse = 0.04 * (world.arena.seconds * 18.0).sin();
    fill(area, DANGER.with_alpha(0.2 + pulse));
    fill(Area { top: area.bottom - 0.1, bottom: area.bottom + 0.13, ..area }, DANGER);
    let Area { left, right, top, bottom } = area;
    draw_rectangle_lines(left, top, right - left, bottom - top, 0.1, DANGER.with_alpha(0.7));
}

pub fn draw(world: &World) {
    let hitbox = world.boss.hitbox(&world.arena.boss).flatten();
    if let (Some(slam), Some(area)) = (world.boss.find::<Slam>(), hitbox) {
        fill(area, boss::glow(world).with_alpha(0.6 - 3.0 * slam.elapsed));
    }

    for wave in &world.arena.waves {
        for (behind, height, colour) in [(0.9, 0.4, DANGER), (0.5, 0.7, DANGER), (0.0, 1.1, EMBER)]
        {
            let foot = vec2(wave.x - wave.direction * behind, FLOOR);
            let tip = foot + vec2(0.2 * wave.direction, -height);
            draw_triangle(foot - vec2(0.4, 0.0), tip, foot + vec2(0.4, 0.0), colour);
        }
    }

    for effect in &world.arena.effects {
        burst(effect);
    }
}

/// How far the picture is thrown by heavy blows.
pub fn shake(world: &World) -> Vec2 {
    let effects = world.arena.effects.iter();
    effects
        .filter(|effect| matches!(effect.kind, EffectKind::Quake | EffectKind::Wound))
        .map(|effect| Vec2::from_angle(effect.age * 90.0) * 0.4 * (Effect::LIFETIME - effect.age))
        .sum()
}

fn burst(effect: &Effect) {
    let (height, radius, colour) = match effect.kind {
        EffectKind::Dust => (0.0, 0.7, MIST),
        EffectKind::Sparks => (1.4, 2.6, GOLD),
        EffectKind::Wound => (0.7, 1.8, DANGER),
        EffectKind::Quake => (0.0, 4.0, MIST),
    };
    let centre = vec2(effect.x, effect.y - height);
    let share = effect.age / Effect::LIFETIME;
    for ray in 0..9 {
        let length = if ray % 2 == 0 { radius } else { 0.7 * radius };
        let way = Vec2::from_angle(-PI * (ray as f32 + 0.5) / 9.0) * length;
        let (tail, head) = (centre + way * share.sqrt(), centre + way * share.powf(0.3));
        limb(tail, head, 0.1, colour.with_alpha(1.0 - share));
    }
}
