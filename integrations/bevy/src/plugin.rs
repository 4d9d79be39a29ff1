use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use crate::audience::{Audience, Shared};
use crate::filters::{Filter, StateFilter};
use crate::manager::BevyManager;
use crate::outbox::News;
use crate::schedule::{Reporting, ReportingPlugin};
use crate::{arrival, delivery};

/// Begins each `M` that is inserted, and reports its steps to filters, observers and messages.
///
/// Your own systems call the machine's hooks. A step costs next to nothing more than it does
/// outside Bevy, unless something listens for it.
pub struct MachinePlugin<M: BevyManager> {
    filters: Vec<Filter<M>>,
    stops_on_despawn: bool,
}

impl<M: BevyManager> Default for MachinePlugin<M> {
    fn default() -> Self {
        Self { filters: Vec::new(), stops_on_despawn: false }
    }
}

impl<M: BevyManager> MachinePlugin<M> {
    /// Keeps the marker `F` up to date: an [`InState`](crate::InState) or an
    /// [`OnStack`](crate::OnStack). Each time that it comes or goes costs an archetype move.
    ///
    /// If a query uses a marker that was not asked for here, the app panics and names it.
    #[must_use]
    pub fn filter<F: StateFilter<M>>(mut self) -> Self {
        self.filters.push(Filter::of::<F>());
        self
    }

    /// Calls the machine's `stop` when its entity is despawned, so that the `exit` hooks run.
    ///
    /// They still see the entity's components, but their commands find it gone: use `try_insert`
    /// and `try_despawn`. They run in an observer, so the context cannot be `&mut World`.
    #[must_use]
    pub fn stop_on_despawn(mut self) -> Self {
        self.stops_on_despawn = true;
        self
    }
}

impl<M: BevyManager> Plugin for MachinePlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<ReportingPlugin>() {
            app.add_plugins(ReportingPlugin);
        }
        let world = app.world_mut();
        let audience = Arc::new(Audience::new(&self.filters));
        world.insert_resource(Shared(Arc::clone(&audience)));
        world.resource_mut::<Reporting>().deliveries.push(delivery::deliver::<M>);

        for filter in &self.filters {
            (filter.register)(world);
        }
        world.add_observer(arrival::on_insert::<M>);
        world.add_observer(arrival::on_remove::<M>);
        if self.stops_on_despawn {
            world.spawn((audience.hooks.stop_on_despawn)());
        }
        world.add_observer(on_new_observer::<M>);

        let mut early = world.query_filtered::<Entity, (With<M>, Allow<Disabled>)>();
        for entity in early.iter(world) {
            audience.outbox.post(entity, News::Waiting);
        }
    }
}

/// The very next system may take a step that it wants.
fn on_new_observer<M: BevyManager>(_: On<Add<Observer>>, mut commands: Commands) {
    commands.queue(|world: &mut World| Audience::<M>::of(world).count(world));
}
