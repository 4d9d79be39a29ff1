//! The two sides: waves of enemies, and a catapult.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::enemy::{Alive, Body, EnemyMachine};
use crate::siege::{self, Blast, Fighting};

pub const WAVE: u32 = 5_000;
const ROAD_LENGTH: u32 = 400;
const BLAST_LENGTH: u32 = 40;
const RELOAD_TICKS: u32 = 5;

pub fn plugin(app: &mut App) {
    let send_wave = send_wave.run_if(not(any_with_component::<EnemyMachine>));
    let armies = (send_wave, fire_catapult).chain().before(siege::update_enemies);
    app.add_systems(Update, armies.in_set(Fighting));
}

fn send_wave(mut commands: Commands) {
    commands.spawn_batch((0..WAVE).map(|rank| {
        let distance = ROAD_LENGTH / 2 + rank % (ROAD_LENGTH / 2);
        siege::enemy(EnemyMachine::starting_at(Alive), Body { distance, speed: 2 + rank % 7 })
    }));
}

/// Sweeps the road from the gate outward, again and again.
fn fire_catapult(mut tick: Local<u32>, mut blasts: MessageWriter<Blast>) {
    *tick += 1;
    if tick.is_multiple_of(RELOAD_TICKS) {
        let aim = *tick / RELOAD_TICKS * BLAST_LENGTH % ROAD_LENGTH;
        blasts.write(Blast { distances: aim..aim + BLAST_LENGTH, damage: 40 });
    }
}
