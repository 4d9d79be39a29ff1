//! What a window would show, told by filters, observers and messages.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine_bevy::{Entered, InState, Stepped, is_on_stack};

use crate::enemy::{Dying, EnemyMachine, Gate, March, Stunned};
use crate::screens::{GATE_STRENGTH, ScreenId, ScreenMachine};

const TICKS_PER_LINE: u32 = 25;

pub fn plugin(app: &mut App) {
    let print_field = print_field.run_if(is_on_stack(ScreenId::Siege));
    app.init_resource::<Kills>()
        .add_message::<Stepped<ScreenMachine>>()
        .add_observer(|_: On<Entered<Dying>>, mut kills: ResMut<Kills>| kills.0 += 1)
        .add_systems(OnEnter(ScreenId::Siege), |mut kills: ResMut<Kills>| kills.0 = 0)
        .add_systems(OnEnter(ScreenId::Defeat), print_score)
        .add_systems(Last, (print_screens, print_field).chain());
}

#[derive(Resource, Default)]
pub struct Kills(pub u32);

fn print_screens(mut steps: MessageReader<Stepped<ScreenMachine>>) {
    for stepped in steps.read() {
        println!("[{}]", stepped.change);
    }
}

fn print_field(
    mut tick: Local<u32>,
    all: Query<(), With<EnemyMachine>>,
    marching: Query<(), With<InState<March>>>,
    stunned: Query<(), With<InState<Stunned>>>,
    gate: Res<Gate>,
) {
    *tick += 1;
    if tick.is_multiple_of(TICKS_PER_LINE) {
        println!(
            "{:4} enemies, {:4} marching, {:4} stunned; the gate stands at {}%",
            all.count(),
            marching.count(),
            stunned.count(),
            GATE_STRENGTH.saturating_sub(gate.blows) * 100 / GATE_STRENGTH,
        );
    }
}

fn print_score(kills: Res<Kills>) {
    println!("The gate has fallen. The catapult slew {} enemies.", kills.0);
}
