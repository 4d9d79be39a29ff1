//! Begins and links a machine that is new to its entity, however it got there.

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use statemachine::Manager;

use crate::audience::{Audience, Shared};
use crate::link::{Link, Origin};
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
        && let Link::Loose(origin @ Origin::Snapshot) =
            &mut manager.bypass_change_detection().tracked().__link
    {
        *origin = Origin::RolledBack;
    }
}

/// Begins at once if it can, so that no system updates a state that has not been entered.
fn inserted<M: BevyManager>(world: &mut World, entity: Entity) {
    let audience = Audience::<M>::of(world);
    let has_started_up = world.resource::<Reporting>().has_started_up();
    let Some(mut manager) = world.get_mut::<M>(entity) else { return };
    let tracked = manager.bypass_change_detection().tracked();
    let is_ready = match tracked.__link {
        Link::To { entity: owner, .. } if owner == entity => {
            return audience.outbox.post(entity, News::Moved);
        }
        Link::To { .. } => {
            tracked.unlink();
            true
        }
        Link::Loose(Origin::Started) => true,
        Link::Loose(Origin::Built | Origin::Snapshot) => {
            tracked.__link = Link::Loose(Origin::Built);
            has_started_up
        }
        Link::Loose(Origin::Loaded | Origin::RolledBack) => false,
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
    match tracked.__link {
        Link::To { .. } => {}
        Link::Loose(Origin::Built | Origin::Loaded) if is_running => {
            return (audience.hooks.begin)(world, entity, &audience.outbox);
        }
        Link::Loose(_) => tracked.join(entity, &audience.outbox),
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
    matches!(tracked.__link, Link::Loose(Origin::Snapshot | Origin::RolledBack)).then(|| {
        tracked.link(entity, &audience.outbox);
        tracked.ids()
    })
}
