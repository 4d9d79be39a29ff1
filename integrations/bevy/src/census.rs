//! Looks at every machine of one type, for those that have stepped or been replaced.

use bevy_ecs::prelude::*;

use crate::ledger::SharedLedger;
use crate::manager::BevyManager;
use crate::seat::Seat;
use crate::supply;

#[derive(Resource)]
pub struct Census<M: BevyManager>(Option<Machines<M>>);

type Machines<M> = QueryState<(Entity, &'static mut M, &'static mut Seat<M>)>;

impl<M: BevyManager> Default for Census<M> {
    fn default() -> Self {
        Self(None)
    }
}

/// Collects from each machine that has news, and lists those that must begin.
///
/// It goes by the entities' indices, so the order owes nothing to threads or to tables.
pub fn take<M: BevyManager>(world: &mut World) -> Vec<Entity> {
    let mut machines = world.resource_mut::<Census<M>>().0.take().unwrap_or_else(|| {
        let mut query = QueryBuilder::new(world);
        supply::allow_disabled(&mut query);
        query.build()
    });
    let ledger = SharedLedger::<M>::of(world);
    let mut ledger = ledger.lock();

    let (mut restless, at_rest) = (Vec::new(), ledger.at_rest());
    machines.iter_mut(world).for_each(|(entity, mut manager, seat)| {
        let machine = manager.bypass_change_detection().tracked();
        if machine.__link.recording != at_rest || !seat.holds(machine) {
            std::hint::cold_path();
            restless.push((entity, manager, seat));
        }
    });
    restless.sort_unstable_by_key(|(entity, ..)| entity.index_u32());

    // Before any entity is told of a machine that has left it, that machine takes its steps along.
    for (_, manager, seat) in &mut restless {
        let machine = manager.bypass_change_detection().tracked();
        if !seat.holds(machine)
            && let Some(left) = machine.leave_home()
        {
            ledger.close_if_gone(left);
        }
    }
    let waiting = restless.into_iter().filter_map(|(entity, mut manager, mut seat)| {
        let machine = manager.bypass_change_detection().tracked();
        ledger.collect(entity, machine, &mut seat);
        machine.must_begin().then_some(entity)
    });
    let waiting = waiting.collect();
    world.resource_mut::<Census<M>>().0 = Some(machines);
    waiting
}
