//! The systems that drive the enemies' machines.

use std::ops::Range;

use bevy_app::prelude::*;
use bevy_ecs::bundle::NoBundleEffect;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine::{AnyState, Next};
use statemachine_bevy::{ApplyStep, InState, MachinePlugin, is_active};

use crate::enemy::{Alive, Body, Dying, Enemy, EnemyMachine, Field, Gate, Health, March, Stunned};
use crate::screens::ScreenId;

pub fn plugin(app: &mut App) {
    let enemies = MachinePlugin::<EnemyMachine>::default()
        .filter::<InState<March>>()
        .filter::<InState<Stunned>>();
    app.add_plugins(enemies)
        .add_message::<Blast>()
        .init_resource::<Gate>()
        .configure_sets(Update, Fighting.run_if(is_active(ScreenId::Siege)))
        .add_systems(Update, (update_enemies, damage).chain().in_set(Fighting));
}

/// The systems that a pause stops.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fighting;

/// Hurts every enemy on a stretch of the road, and stuns those that live.
#[derive(Message)]
pub struct Blast {
    pub distances: Range<u32>,
    pub damage: u32,
}

/// The plugin begins a new machine, and a loaded one goes on where it was.
pub fn enemy(machine: EnemyMachine, body: Body) -> impl Bundle<Effect: NoBundleEffect> {
    (machine, body, DespawnOnExit(ScreenId::Siege))
}

pub fn update_enemies(enemies: Query<(Entity, &mut EnemyMachine, &mut Body)>, mut field: Field) {
    for (entity, mut machine, mut body) in enemies {
        machine.update(&mut body, entity, &mut field);
    }
}

/// Needs neither an enemy's machine nor its context. A second stun replaces the first.
fn damage(
    mut blasts: MessageReader<Blast>,
    mut enemies: Query<(Entity, &Body, &mut Health)>,
    mut commands: Commands,
) {
    for blast in blasts.read() {
        for (entity, body, mut health) in &mut enemies {
            if !blast.distances.contains(&body.distance) {
                continue;
            }
            health.0 = health.0.saturating_sub(blast.damage);
            if health.0 == 0 {
                commands.entity(entity).apply_step(AnyState::reset(Dying));
            } else {
                commands.entity(entity).apply_step(Next::<Enemy, Alive>::push(Stunned));
            }
        }
    }
}
