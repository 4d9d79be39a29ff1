//! Waves of five thousand enemies storm a gate under catapult fire, in a headless Bevy app.
//!
//! Run it with `cargo run --example enemies --features bevy`. Each enemy is a machine, in
//! `enemy.rs`, and so is the stack of screens, in `screens.rs`.

// An editor loads this file even without the feature, and would find no engine.
#![cfg(feature = "bevy")]

mod armies;
mod enemy;
mod report;
mod screens;
mod siege;
#[cfg(test)]
mod tests;

use bevy_app::ScheduleRunnerPlugin;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use enemy::Rules;
use screens::{Key, ScreenId, ScreenMachine};

fn main() -> AppExit {
    game().add_plugins(ScheduleRunnerPlugin::default()).add_systems(First, play).run()
}

fn game() -> App {
    let mut app = App::new();
    app.add_plugins((screens::plugin, siege::plugin, armies::plugin, report::plugin))
        .insert_resource(Rules { wind_up_ticks: 8, stun_ticks: 12, dying_ticks: 10 });
    app
}

/// Stands in for a player, who begins a siege, pauses it for a while, and leaves when it is lost.
fn play(mut tick: Local<u32>, screens: Res<ScreenMachine>, mut keys: MessageWriter<Key>) {
    *tick += 1;
    match (*tick, screens.id()) {
        (1, _) => keys.write(Key::Enter),
        (70 | 130, _) | (_, Some(ScreenId::Title)) => keys.write(Key::Escape),
        _ => return,
    };
}
