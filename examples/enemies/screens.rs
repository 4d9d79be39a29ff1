//! The screens, which decide whether the siege runs.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine::machine;
use statemachine_bevy::ScreensPlugin;

use crate::enemy::Gate;

#[machine(
    bevy,
    context(gate: &mut Gate),
    event(key: Key),
    clock = update,
    derive(Resource),
    id(derive(States)),
)]
#[derive(Debug)]
pub enum Screen {
    #[state(initial, on(event(Key::Enter), goto(Siege)), on(event(Key::Escape), quit))]
    Title,
    #[state(when(gate.blows >= GATE_STRENGTH, goto(Defeat)), on(event(Key::Escape), push(Paused)))]
    Siege,
    #[state(on(event, pop))]
    Paused,
    #[state(after(DEFEAT_TICKS, goto(Title)))]
    Defeat,
}

pub const GATE_STRENGTH: u32 = 40_000;
pub const DEFEAT_TICKS: u32 = 20;

#[derive(Message, Clone, Copy)]
pub enum Key {
    Enter,
    Escape,
}

impl ScreenHooks for Siege {
    fn enter(&mut self, gate: &mut Gate) {
        gate.blows = 0;
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(ScreensPlugin::<ScreenMachine>::default())
        .init_resource::<ScreenMachine>()
        .add_message::<Key>()
        .add_systems(PreUpdate, press_keys)
        .add_systems(PostUpdate, update_screens);
}

fn press_keys(
    mut keys: MessageReader<Key>,
    mut screens: ResMut<ScreenMachine>,
    mut gate: ResMut<Gate>,
) {
    for &key in keys.read() {
        screens.event(key, &mut gate);
    }
}

fn update_screens(
    mut screens: ResMut<ScreenMachine>,
    mut gate: ResMut<Gate>,
    mut exits: MessageWriter<AppExit>,
) {
    if !screens.update(&mut gate).is_running() {
        exits.write(AppExit::Success);
    }
}
