//! Five thousand enemies storm a gate under catapult fire, in a headless Bevy app.
//!
//! Run it with `cargo run --example enemies --features bevy`. The machine is in `enemy.rs`.

// An editor loads this file even without the feature, and would find no engine.
#![cfg(feature = "bevy")]

mod enemy;
mod report;
mod siege;
#[cfg(test)]
mod tests;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::Step;

use enemy::{Body, EnemyMachine, Rules};
use report::Report;
use siege::{Blast, Gate};

const ENEMIES: u32 = 5_000;
const ROAD_LENGTH: u32 = 400;
const BLAST_LENGTH: u32 = 40;
const TICKS_PER_LINE: u32 = 30;

fn main() {
    let mut app = battle();
    let mut tick = 0;
    while app.should_exit().is_none() {
        app.update();
        tick += 1;
        if tick % TICKS_PER_LINE == 0 {
            println!("tick {tick:3}: {}", app.world().resource::<Report>());
        }
    }

    let report = app.world().resource::<Report>();
    println!(
        "After {tick} ticks and {} stuns, all {} enemies are gone. The gate took {} blows.",
        report.steps(Step::Push),
        report.steps(Step::Quit),
        app.world().resource::<Gate>().blows,
    );
}

fn battle() -> App {
    let mut app = App::new();
    app.add_plugins((siege::plugin, report::plugin))
        .insert_resource(Rules { swing_ticks: 8, stun_ticks: 12, dying_ticks: 10 })
        .add_systems(Startup, spawn_army)
        .add_systems(PreUpdate, fire_catapult)
        .add_systems(Last, exit.run_if(not(any_with_component::<EnemyMachine>)));
    app
}

fn spawn_army(mut commands: Commands) {
    commands.spawn_batch((0..ENEMIES).map(|rank| {
        let body =
            Body { distance: ROAD_LENGTH / 2 + rank % (ROAD_LENGTH / 2), speed: 2 + rank % 7 };
        (EnemyMachine::default(), body)
    }));
}

/// Sweeps the road from the gate outward, again and again.
fn fire_catapult(mut tick: Local<u32>, mut blasts: MessageWriter<Blast>) {
    const RELOAD_TICKS: u32 = 5;

    *tick += 1;
    if tick.is_multiple_of(RELOAD_TICKS) {
        let aim = *tick / RELOAD_TICKS * BLAST_LENGTH % ROAD_LENGTH;
        blasts.write(Blast { distances: aim..aim + BLAST_LENGTH, damage: 30 });
    }
}

fn exit(mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}
