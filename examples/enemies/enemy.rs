//! What one enemy does.

use bevy_ecs::prelude::*;
use statemachine::{Change, Next, machine};

#[machine(
    context(
        entity: Entity,
        rules: &Res<Rules>,
        commands: &mut Commands,
        steps: &mut MessageWriter<Stepped>,
    ),
    update(body: &mut Body),
    any(reset(Dying)),
    on_change = announce,
    derive(Component),
    attr(require(Body, Health)),
)]
pub enum Enemy {
    /// A stun is pushed, so that the enemy takes up whatever it was doing afterwards.
    #[state(initial, children(March, Attack), push(Stunned))]
    Alive,
    #[state(goto(Attack))]
    March,
    /// `ticks` is how far the swing has come.
    Attack { ticks: u32 },
    #[state(pop)]
    Stunned { ticks: u32 },
    #[state(quit)]
    Dying { ticks: u32 },
}

/// How many ticks each thing takes.
#[derive(Resource)]
pub struct Rules {
    pub swing_ticks: u32,
    pub stun_ticks: u32,
    pub dying_ticks: u32,
}

#[derive(Component, Default)]
pub struct Body {
    /// How far the gate is.
    pub distance: u32,
    pub speed: u32,
}

#[derive(Component)]
pub struct Health(pub u32);

impl Default for Health {
    fn default() -> Self {
        Self(100)
    }
}

/// An enemy's swing has hit the gate.
#[derive(Event)]
pub struct GateStruck;

/// An enemy's machine has taken a step.
#[derive(Message)]
pub struct Stepped {
    pub entity: Entity,
    pub change: Change<EnemyId>,
}

fn announce(
    change: Change<EnemyId>,
    entity: Entity,
    _: &Res<Rules>,
    _: &mut Commands,
    steps: &mut MessageWriter<Stepped>,
) {
    steps.write(Stepped { entity, change });
}

impl EnemyHooks for Alive {}

impl EnemyHooks for March {
    fn update(
        &mut self,
        body: &mut Body,
        _: Entity,
        _: &Res<Rules>,
        _: &mut Commands,
        _: &mut MessageWriter<Stepped>,
    ) -> Next<Enemy, Self> {
        body.distance = body.distance.saturating_sub(body.speed);
        if body.distance == 0 { Next::goto(Attack { ticks: 0 }) } else { Next::stay() }
    }
}

impl EnemyHooks for Attack {
    fn update(
        &mut self,
        _: &mut Body,
        _: Entity,
        rules: &Res<Rules>,
        commands: &mut Commands,
        _: &mut MessageWriter<Stepped>,
    ) -> Next<Enemy, Self> {
        self.ticks += 1;
        if self.ticks >= rules.swing_ticks {
            self.ticks = 0;
            commands.trigger(GateStruck);
        }
        Next::stay()
    }
}

impl EnemyHooks for Stunned {
    fn update(
        &mut self,
        _: &mut Body,
        _: Entity,
        rules: &Res<Rules>,
        _: &mut Commands,
        _: &mut MessageWriter<Stepped>,
    ) -> Next<Enemy, Self> {
        self.ticks += 1;
        if self.ticks >= rules.stun_ticks { Next::pop() } else { Next::stay() }
    }
}

impl EnemyHooks for Dying {
    fn update(
        &mut self,
        _: &mut Body,
        _: Entity,
        rules: &Res<Rules>,
        _: &mut Commands,
        _: &mut MessageWriter<Stepped>,
    ) -> Next<Enemy, Self> {
        self.ticks += 1;
        if self.ticks >= rules.dying_ticks { Next::quit() } else { Next::stay() }
    }

    fn exit(
        &mut self,
        entity: Entity,
        _: &Res<Rules>,
        commands: &mut Commands,
        _: &mut MessageWriter<Stepped>,
    ) {
        commands.entity(entity).despawn();
    }
}
