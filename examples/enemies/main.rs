//! Waves of five thousand enemies storm a gate under catapult fire, in a headless Bevy app.
//!
//! Run it with `cargo run --example enemies --features bevy`. Each enemy is a machine, in
//! `enemy.rs`, and so is the stack of screens, in `screens.rs`. Add the feature `inspector` to
//! watch them in the browser.

// An editor loads this file even without the feature, and would find no engine.
#![cfg(feature = "bevy")]

mod armies;
mod enemy;
#[cfg(feature = "inspector")]
mod inspector;
mod report;
mod screens;
mod siege;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy_app::ScheduleRunnerPlugin;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use enemy::Rules;
use screens::{Key, ScreenId, ScreenMachine};

/// With someone to watch, the game slows down, and one siege follows another until Ctrl-C.
const IS_WATCHED: bool = cfg!(feature = "inspector");

fn main() -> AppExit {
    let mut app = game();
    #[cfg(feature = "inspector")]
    app.add_plugins(inspector::plugin);
    let tick = Duration::from_millis(if IS_WATCHED { 100 } else { 0 });
    app.add_plugins(ScheduleRunnerPlugin::run_loop(tick)).add_systems(First, play).run()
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
        (_, Some(ScreenId::Title)) if IS_WATCHED => keys.write(Key::Enter),
        (70 | 130, _) | (_, Some(ScreenId::Title)) => keys.write(Key::Escape),
        _ => return,
    };
}
