//! The screens, which decide whether the siege runs.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::ScreensPlugin;

use crate::enemy::Gate;

#[machine(
    bevy,
    context(gate: &Gate),
    event(key: Key),
    clock = update,
    derive(Resource),
    id(derive(States)),
)]
#[derive(Debug)]
pub enum Screen {
    #[state(initial, goto(Siege), quit)]
    Title,
    #[state(push(Paused), goto(Defeat))]
    Siege,
    #[state(pop)]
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

impl ScreenHooks for Title {
    fn event(&mut self, key: Key, _: &Gate) -> Next<Screen, Self> {
        match key {
            Key::Enter => Next::goto(Siege),
            Key::Escape => Next::quit(),
        }
    }
}

impl ScreenHooks for Siege {
    fn update(&mut self, gate: &Gate) -> Next<Screen, Self> {
        if gate.blows >= GATE_STRENGTH { Next::goto(Defeat) } else { Next::stay() }
    }

    fn event(&mut self, key: Key, _: &Gate) -> Next<Screen, Self> {
        match key {
            Key::Enter => Next::pass(),
            Key::Escape => Next::push(Paused),
        }
    }
}

impl ScreenHooks for Paused {
    fn event(&mut self, _: Key, _: &Gate) -> Next<Screen, Self> {
        Next::pop()
    }
}

impl ScreenHooks for Defeat {}

pub fn plugin(app: &mut App) {
    app.add_plugins(ScreensPlugin::<ScreenMachine>::default())
        .insert_resource(ScreenMachine::starting_at(Title))
        .add_message::<Key>()
        .add_systems(PreUpdate, press_keys)
        .add_systems(PostUpdate, update_screens);
}

fn press_keys(mut keys: MessageReader<Key>, mut screens: ResMut<ScreenMachine>, gate: Res<Gate>) {
    for &key in keys.read() {
        screens.event(key, &gate);
    }
}

fn update_screens(
    mut screens: ResMut<ScreenMachine>,
    gate: Res<Gate>,
    mut exits: MessageWriter<AppExit>,
) {
    if !screens.update(&gate).is_running() {
        exits.write(AppExit::Success);
    }
}
