//! What one enemy does.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use statemachine::{Next, machine};

#[machine(
    bevy,
    context(me: Entity, field: &mut Field),
    update(body: &mut Body),
    clock = update,
    any(reset(Dying)),
    derive(Component),
    attr(require(Body, Health)),
)]
#[derive(Debug)]
pub enum Enemy {
    /// A stun is pushed, so that the enemy takes up whatever it was doing afterwards.
    #[state(initial, children(March, WindUp, Strike), push(Stunned))]
    Alive,
    #[state(on(update if body.distance == 0, goto(WindUp)))]
    March,
    #[state(after(field.rules.wind_up_ticks, goto(Strike)))]
    WindUp,
    #[state(after(1, goto(WindUp)))]
    Strike,
    #[state(after(field.rules.stun_ticks, pop))]
    Stunned,
    #[state(after(field.rules.dying_ticks, quit))]
    Dying,
}

/// All that the hooks need of the world.
#[derive(SystemParam)]
pub struct Field<'w, 's> {
    rules: Res<'w, Rules>,
    gate: ResMut<'w, Gate>,
    commands: Commands<'w, 's>,
}

#[derive(Resource)]
pub struct Rules {
    pub wind_up_ticks: u32,
    pub stun_ticks: u32,
    pub dying_ticks: u32,
}

#[derive(Resource, Default)]
pub struct Gate {
    pub blows: u32,
}

#[derive(Component, Default)]
pub struct Body {
    /// How far the gate is.
    pub distance: u32,
    pub speed: u32,
}

/// Only those who have it can be hit.
#[derive(Component)]
pub struct Health(pub u32);

impl Default for Health {
    fn default() -> Self {
        Self(100)
    }
}

impl EnemyHooks for Alive {
    fn exit(&mut self, me: Entity, field: &mut Field) {
        field.commands.entity(me).remove::<Health>();
    }
}

impl EnemyHooks for March {
    fn update(&mut self, body: &mut Body, _: Entity, _: &mut Field) -> Next<Enemy, Self> {
        body.distance = body.distance.saturating_sub(body.speed);
        Next::stay()
    }
}

impl EnemyHooks for Strike {
    fn enter(&mut self, _: Entity, field: &mut Field) {
        field.gate.blows += 1;
    }
}

impl EnemyHooks for Dying {
    fn exit(&mut self, me: Entity, field: &mut Field) {
        field.commands.entity(me).despawn();
    }
}
