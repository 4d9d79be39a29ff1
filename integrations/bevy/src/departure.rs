//! Sees off a machine that is removed from its entity.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::calls;
use crate::journal::Remains;
use crate::ledger::SharedLedger;
use crate::letters::News;
use crate::link::{Begun, Origin};
use crate::manager::{BevyManager, StackOf};
use crate::seat::Seat;
use crate::tracked::Tracked;

/// Bevy does not say whether the machine is dropped or taken, as `resource_scope` takes it. So its
/// states are said to exit, and under `stops` do exit, only once it has been dropped.
pub fn on_remove<M: BevyManager>(world: &mut DeferredWorld, entity: Entity, stops: bool) {
    let ledger = SharedLedger::<M>::of(world);
    let mut ledger = ledger.lock();
    let mut holder = world.entity_mut(entity);
    let Ok((mut manager, mut seat)) = holder.get_components_mut::<(&mut M, &mut Seat<M>)>() else {
        return;
    };
    ledger.collect(entity, manager.bypass_change_detection().tracked(), &mut seat);
    let Some(journal) = seat.journal.take() else { return };
    if stops && manager.current().is_some() {
        journal.pages().keep = Some(keep::<M>);
    }
    ledger.vacated.insert(entity, journal);
    ledger.letters.post(entity, News::Moved);
    world.commands().queue(move |world: &mut World| see_off::<M>(world, entity));
}

/// Does nothing while the machine that was taken off `entity` may still come back.
pub fn see_off<M: BevyManager>(world: &mut World, entity: Entity) -> Result {
    let ledger = SharedLedger::<M>::of(world);
    let remains = ledger.lock().vacated.get(&entity).and_then(|journal| {
        let remains = journal.pages().remains.take()?;
        Some((remains.downcast::<M>().ok()?, Arc::clone(journal)))
    });
    let mut result = Ok(());
    if let Some((mut manager, journal)) = remains.filter(|_| world.get_entity(entity).is_ok()) {
        manager.tracked().__journal = Some(journal);
        manager.tracked().__link.recording = ledger.lock().at_rest();
        result = calls::stop_removed(world, entity, *manager);
    }
    ledger.lock().close_if_gone(entity);
    result
}

fn keep<M: BevyManager>(stack: StackOf<M>) -> Remains {
    Box::new(M::holding(Tracked::with(stack, Origin::Built, Begun::Yes)))
}
