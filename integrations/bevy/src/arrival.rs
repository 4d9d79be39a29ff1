//! Begins a machine that is new to its entity, however it got there.

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_utils::prelude::ShortName;

use crate::calls;
use crate::ledger::{self, SharedLedger};
use crate::link::{Begun, Origin};
use crate::manager::{BevyManager, Call};
use crate::schedule::Reporting;
use crate::seat::Seat;

pub fn on_insert<M: BevyManager>(insert: On<Insert<M>>, mut world: DeferredWorld) {
    let entity = insert.entity;
    mark_inserted::<M>(&mut world, entity);
    world.commands().queue(move |world: &mut World| inserted::<M>(world, entity));
}

/// Only insertion makes these wait. Assigned, a clone is a rollback, and a `default` is what
/// `mem::take` leaves behind.
pub fn mark_inserted<M: BevyManager>(world: &mut DeferredWorld, entity: Entity) {
    let reenters = world.resource::<SharedLedger<M>>().lock().reenters_on_load;
    let Some(mut manager) = world.get_mut::<M>(entity) else { return };
    let machine = manager.bypass_change_detection().tracked();
    let link = &machine.__link;
    let is_fresh_clone = (link.origin, link.begun) == (Origin::Cloned, Begun::InOriginal);
    if link.origin == Origin::Unchosen || (reenters && is_fresh_clone) {
        machine.await_beginning();
    }
}

fn inserted<M: BevyManager>(world: &mut World, entity: Entity) {
    ledger::collect::<M>(world, entity);
    if waiting::<M>(world, entity) == Some(Origin::Built)
        && world.resource::<Reporting>().has_started_up
        && !is_required::<M>(world, entity)
    {
        // What the context lacks may come with the next command. If not, the next report says so.
        _ = reenter::<M>(world, entity);
    }
}

/// A scene may insert the component that requires `M`, and only then bring the saved machine.
fn is_required<M: BevyManager>(world: &World, entity: Entity) -> bool {
    let manager = world.component_id::<M>();
    let mut components = world.inspect_entity(entity).into_iter().flatten();
    components.any(|(_, info)| info.required_components().iter_ids().any(|id| Some(id) == manager))
}

/// Each report tries again, but only the first failure is an error.
pub fn begin<M: BevyManager>(world: &mut World, entity: Entity) -> Result {
    let result = match waiting::<M>(world, entity) {
        None => Ok(()),
        Some(Origin::Unchosen) => Err(unchosen::<M>(entity)),
        Some(_) => reenter::<M>(world, entity),
    };
    if result.is_err()
        && let Some(mut seat) = world.get_mut::<Seat<M>>(entity)
        && std::mem::replace(&mut seat.has_complained, true)
    {
        return Ok(());
    }
    result
}

/// The origin of the entity's machine, if that must begin.
fn waiting<M: BevyManager>(world: &mut World, entity: Entity) -> Option<Origin> {
    let mut manager = world.get_mut::<M>(entity)?;
    let machine = manager.bypass_change_detection().tracked();
    machine.must_begin().then_some(machine.__link.origin)
}

fn reenter<M: BevyManager>(world: &mut World, entity: Entity) -> Result {
    calls::on_entity::<M, M::Anyone>(world, entity, Call::Reenter, ledger::collect::<M>)
}

fn unchosen<M: BevyManager>(entity: Entity) -> BevyError {
    let manager = ShortName::of::<M>();
    format!(
        "the `{manager}` of {entity} was made by `default`, which needs one initial state that \
         implements `Default`: write `{manager}::starting_at(..)`, as in \
         `#[require({manager} = {manager}::starting_at(..))]`, or `{manager}::STOPPED`"
    )
    .into()
}
