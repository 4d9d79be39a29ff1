//! The systems that drive the enemies' machines.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{AnyState, Next};
use std::ops::Range;

use crate::enemy::{
    Alive, Body, Dying, Enemy, EnemyMachine, GateStruck, Health, Rules, Stepped, Stunned,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Blast>()
        .add_message::<Stepped>()
        .init_resource::<Gate>()
        .add_observer(|_: On<GateStruck>, mut gate: ResMut<Gate>| gate.blows += 1)
        .add_systems(Update, (start_enemies, update_enemies, damage).chain());
}

#[derive(Resource, Default)]
pub struct Gate {
    pub blows: u32,
}

/// Hurts every enemy on a stretch of the road, and stuns those that live.
#[derive(Message)]
pub struct Blast {
    pub distances: Range<u32>,
    pub damage: u32,
}

/// Enemies are spawned with a stopped machine, since starting one takes its entity.
fn start_enemies(
    enemies: Query<(Entity, &mut EnemyMachine), Added<EnemyMachine>>,
    rules: Res<Rules>,
    mut commands: Commands,
    mut steps: MessageWriter<Stepped>,
) {
    for (entity, mut machine) in enemies {
        *machine = EnemyMachine::start(Alive, entity, &rules, &mut commands, &mut steps);
    }
}

fn update_enemies(
    enemies: Query<(Entity, &mut EnemyMachine, &mut Body)>,
    rules: Res<Rules>,
    mut commands: Commands,
    mut steps: MessageWriter<Stepped>,
) {
    for (entity, mut machine, mut body) in enemies {
        machine.update(&mut body, entity, &rules, &mut commands, &mut steps);
    }
}

/// Needs no look at an enemy's state: a second stun replaces the first, and the dying have
/// neither edge, so they refuse both.
fn damage(
    mut blasts: MessageReader<Blast>,
    mut enemies: Query<(Entity, &mut EnemyMachine, &Body, &mut Health)>,
    rules: Res<Rules>,
    mut commands: Commands,
    mut steps: MessageWriter<Stepped>,
) {
    for blast in blasts.read() {
        for (entity, mut machine, body, mut health) in &mut enemies {
            if !blast.distances.contains(&body.distance) {
                continue;
            }
            health.0 = health.0.saturating_sub(blast.damage);
            if health.0 == 0 {
                let kill = AnyState::reset(Dying { ticks: 0 });
                machine.apply(kill, entity, &rules, &mut commands, &mut steps);
            } else {
                let stun = Next::<Enemy, Alive>::push(Stunned { ticks: 0 });
                machine.apply(stun, entity, &rules, &mut commands, &mut steps);
            }
        }
    }
}
