//! Which exit despawns an entity that has `DespawnOnExit`.
//!
//! Its state does not settle that. When a level restarts, the `enter` hook spawns the new level
//! before the old one's exit is reported. And a state can be on the stack twice.

use std::marker::PhantomData;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_state::prelude::{DespawnOnExit, States};
use statemachine::StateId;

use crate::audience::Shared;
use crate::manager::{Id, ScreensManager};
use crate::outbox::News;

#[derive(Resource)]
pub struct Scopes<S: States> {
    /// How often each state is on the stack, as far as has been reported.
    counts: Vec<usize>,
    /// The entities that belong to a second or later copy of their state, and its number.
    upper: EntityHashMap<usize>,
    /// Those that came after a step that has not been reported yet.
    early: EntityHashSet,
    states: PhantomData<S>,
}

impl<S: StateId + States> Scopes<S> {
    pub fn new() -> Self {
        Self {
            counts: vec![0; S::ALL.len()],
            upper: EntityHashMap::new(),
            early: EntityHashSet::new(),
            states: PhantomData,
        }
    }

    fn give_to_topmost(&mut self, entity: Entity, state: S) {
        if let copy @ 2.. = self.counts[state.index()] {
            self.upper.insert(entity, copy);
        }
    }
}

pub fn on_insert<M: ScreensManager>(
    insert: On<Insert<DespawnOnExit<Id<M>>>>,
    scoped: Query<&DespawnOnExit<Id<M>>, Allow<Disabled>>,
    audience: Res<Shared<M>>,
    mut scopes: ResMut<Scopes<Id<M>>>,
) {
    if !audience.0.outbox.is_empty() {
        scopes.early.insert(insert.entity);
        audience.0.outbox.post(insert.entity, News::Scoped);
    } else if let Ok(&DespawnOnExit(state)) = scoped.get(insert.entity) {
        scopes.give_to_topmost(insert.entity, state);
    }
}

pub fn on_discard<S: States>(
    discard: On<Discard<DespawnOnExit<S>>>,
    mut scopes: ResMut<Scopes<S>>,
) {
    scopes.upper.remove(&discard.entity);
    scopes.early.remove(&discard.entity);
}

pub fn open<S: StateId + States>(world: &mut World, state: S) {
    world.resource_mut::<Scopes<S>>().counts[state.index()] += 1;
}

/// Despawns what belongs to the topmost `state`. If a copy `remains` after all the steps that have
/// been taken, the early entities are that one's.
pub fn close<S: StateId + States>(world: &mut World, state: S, remains: bool) {
    let mut scoped = world.query_filtered::<(Entity, &DespawnOnExit<S>), Allow<Disabled>>();
    let scopes = world.resource::<Scopes<S>>();
    let copy = scopes.counts[state.index()];
    let ends = |entity: &Entity| {
        if scopes.early.contains(entity) {
            !remains
        } else {
            scopes.upper.get(entity).copied().unwrap_or(1) >= copy
        }
    };
    let of_state = scoped.iter(world).filter(|(_, scope)| scope.0 == state);
    let ended: Vec<Entity> = of_state.map(|(entity, _)| entity).filter(ends).collect();

    world.resource_mut::<Scopes<S>>().counts[state.index()] = copy.saturating_sub(1);
    for entity in ended {
        // It may have gone with its parent.
        _ = world.try_despawn(entity);
    }
}

/// Places an early entity, now that the steps before it have been reported.
pub fn place<S: StateId + States>(world: &mut World, entity: Entity) {
    if let Some(&DespawnOnExit(state)) = world.get(entity) {
        let mut scopes = world.resource_mut::<Scopes<S>>();
        scopes.early.remove(&entity);
        scopes.give_to_topmost(entity, state);
    }
}
