//! Begins and links a machine that is new to its entity, however it got there.

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use statemachine::Manager;

use crate::audience::{Audience, Shared};
use crate::link::Origin;
use crate::manager::{BevyManager, Id};
use crate::outbox::News;
use crate::schedule::Reporting;

pub fn on_insert<M: BevyManager>(insert: On<Insert<M>>, mut commands: Commands) {
    let entity = insert.entity;
    commands.queue(move |world: &mut World| inserted::<M>(world, entity));
}

/// A machine that is taken and kept is not dropped, so only this can tell the filters.
pub fn on_remove<M: BevyManager>(remove: On<Remove<M>>, mut world: DeferredWorld) {
    world.resource::<Shared<M>>().0.outbox.post(remove.entity, News::Moved);
    if let Some(mut manager) = world.get_mut::<M>(remove.entity)
        && let link = &mut manager.bypass_change_detection().tracked().__link
        && link.origin() == Some(Origin::Snapshot)
    {
        link.set_origin(Origin::RolledBack);
    }
}

/// Begins at once if it can, so that no system updates a state that has not been entered.
fn inserted<M: BevyManager>(world: &mut World, entity: Entity) {
    let audience = Audience::<M>::of(world);
    let has_started_up = world.resource::<Reporting>().has_started_up();
    let Some(mut manager) = world.get_mut::<M>(entity) else { return };
    let tracked = manager.bypass_change_detection().tracked();
    let is_ready = match tracked.__link.origin() {
        None if tracked.__link.is_tied_to(entity, &audience.outbox) => {
            return audience.outbox.post(entity, News::Moved);
        }
        None => {
            tracked.unlink();
            true
        }
        Some(Origin::Started) => true,
        Some(Origin::Built | Origin::Snapshot) => {
            tracked.__link.set_origin(Origin::Built);
            has_started_up
        }
        Some(Origin::Loaded | Origin::RolledBack) => false,
    };
    // What the context lacks may come with the next command. If not, the second try says so.
    if !is_ready || begin(world, entity, &audience).is_err() {
        audience.outbox.post(entity, News::Waiting);
    }
}

/// Does nothing if the entity's machine is linked already, or is gone.
pub fn begin<M: BevyManager>(world: &mut World, entity: Entity, audience: &Audience<M>) -> Result {
    let Some(mut manager) = world.get_mut::<M>(entity) else { return Ok(()) };
    let is_running = Manager::current(&*manager).is_some();
    let tracked = manager.bypass_change_detection().tracked();
    match tracked.__link.origin() {
        None => {}
        Some(Origin::Built | Origin::Loaded) if is_running => {
            return (audience.hooks.begin)(world, entity, &audience.outbox);
        }
        Some(_) => tracked.join(entity, &audience.outbox),
    }
    Ok(())
}

/// If the entity's machine has been rolled back, links it and gives its states.
pub fn rolled_back<M: BevyManager>(
    world: &mut World,
    entity: Entity,
    audience: &Audience<M>,
) -> Option<Vec<Id<M>>> {
    let mut manager = world.get_mut::<M>(entity)?;
    let tracked = manager.bypass_change_detection().tracked();
    matches!(tracked.__link.origin(), Some(Origin::Snapshot | Origin::RolledBack)).then(|| {
        tracked.__link.tie(entity, &audience.outbox);
        tracked.ids()
    })
}
