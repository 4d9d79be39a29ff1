use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::audience::{Audience, Shared};
use crate::census::Census;
use crate::filters::{Filter, StateFilter};
use crate::ledger::SharedLedger;
use crate::manager::BevyManager;
use crate::schedule::{Reporting, ReportingPlugin};
use crate::{arrival, calls, delivery, departure, supply};

/// Begins each `M` that is inserted, and reports its steps to filters, observers and messages.
///
/// Your own systems call the machine's hooks. A step costs next to nothing more than it does
/// outside Bevy, unless something listens to this type of machine.
pub struct MachinePlugin<M: BevyManager> {
    filters: Vec<Filter<M>>,
    stops_on_despawn: bool,
    reenters_on_load: bool,
}

impl<M: BevyManager> Default for MachinePlugin<M> {
    fn default() -> Self {
        Self { filters: Vec::new(), stops_on_despawn: false, reenters_on_load: false }
    }
}

impl<M: BevyManager> MachinePlugin<M> {
    /// Keeps the marker `F` up to date: an [`InState`](crate::InState) or an
    /// [`OnStack`](crate::OnStack). Each time that it comes or goes costs an archetype move.
    ///
    /// If a query uses a marker that was not asked for here, an error names it.
    #[must_use]
    pub fn filter<F: StateFilter<M>>(mut self) -> Self {
        self.filters.push(Filter::of::<F>());
        self
    }

    /// Calls the machine's `stop` when its entity is despawned or it is removed, so that the `exit`
    /// hooks run. A machine that you `take` runs on, until you drop it.
    ///
    /// In a despawn the hooks still see the entity's components, but their commands find it gone:
    /// use `try_insert` and `try_despawn`. They run in an observer, so the context cannot be
    /// `&mut World`. After a `remove` they see the components that are left.
    #[must_use]
    pub fn stop_on_despawn(mut self) -> Self {
        self.stops_on_despawn = true;
        self
    }

    /// Runs the `enter` hooks again for a machine that is loaded, and for a clone that is inserted.
    ///
    /// This suits hooks that set up what a save leaves out, such as music. A clone that is assigned
    /// is a rollback, and still runs none. Nor does a load that is assigned, and takes a step before
    /// the next report.
    #[must_use]
    pub fn reenter_on_load(mut self) -> Self {
        self.reenters_on_load = true;
        self
    }
}

impl<M: BevyManager> Plugin for MachinePlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<ReportingPlugin>() {
            app.add_plugins(ReportingPlugin);
        }
        let ledger = SharedLedger::<M>::new(self.reenters_on_load);
        ledger.lock().signals.ring();
        app.insert_resource(ledger)
            .insert_resource(Shared(Arc::new(Audience::new(&self.filters))))
            .init_resource::<Census<M>>();
        let world = app.world_mut();
        world.resource_mut::<Reporting>().deliveries.push(delivery::deliver::<M>);
        for filter in &self.filters {
            (filter.register)(world);
        }

        let mut early = QueryBuilder::<Entity, With<M>>::new(world);
        supply::allow_disabled(&mut early);
        for entity in early.build().iter(world).collect::<Vec<_>>() {
            arrival::mark_inserted::<M>(&mut world.into(), entity);
        }

        let stops = self.stops_on_despawn;
        world.add_observer(arrival::on_insert::<M>);
        world.add_observer(move |remove: On<Remove<M>>, mut world: DeferredWorld| {
            departure::on_remove::<M>(&mut world, remove.entity, stops);
        });
        if stops {
            let observer = calls::stop_on_despawn::<M>(world);
            world.spawn(observer);
        }
        world.add_observer(on_new_observer::<M>);
    }
}

/// The very next system may take a step that the observer wants.
fn on_new_observer<M: BevyManager>(_: On<Add<Observer>>, mut commands: Commands) {
    commands.queue(delivery::find_listeners::<M>);
}
