//! Says which plugin to add, when something waits to hear of a machine that has none.

use std::marker::PhantomData;

use bevy_app::{First, Last};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::world::DeferredWorld;
use bevy_state::prelude::{StateTransitionEvent, States};
use bevy_utils::prelude::ShortName;

use crate::audience::{Audience, Shared};
use crate::manager::BevyManager;

#[derive(Resource)]
struct Watched<M: BevyManager>(PhantomData<M>);

/// Runs when a machine is added. Its plugin may come later, so a system does the checking.
pub fn watch<M: BevyManager>(mut world: DeferredWorld, _: HookContext) {
    let has_plugins = world.contains_resource::<Shared<M>>() && !M::lacks_screens(&world);
    if !has_plugins && !world.contains_resource::<Watched<M>>() {
        world.commands().queue(add_check::<M>);
    }
}

fn add_check<M: BevyManager>(world: &mut World) {
    if world.contains_resource::<Watched<M>>() {
        return;
    }
    let Some(mut schedules) = world.get_resource_mut::<Schedules>() else { return };
    // A schedule cannot be added to while it runs.
    let is_last_running = schedules.get_temporarily_removed().contains(&Last.intern());
    let schedule = if is_last_running { First.intern() } else { Last.intern() };
    schedules.add_systems(schedule, check::<M>.ambiguous_with_all());
    world.insert_resource(Watched::<M>(PhantomData));
}

fn check<M: BevyManager>(world: &World, mut types_known: Local<usize>) -> Result {
    // Each listener makes a type known to the world.
    if std::mem::replace(&mut *types_known, world.components().len()) == *types_known {
        return Ok(());
    }
    let plugin = if M::lacks_screens(world) {
        "ScreensPlugin"
    } else if !world.contains_resource::<Shared<M>>() && Audience::<M>::is_awaited(world) {
        "MachinePlugin"
    } else {
        return Ok(());
    };
    let (name, manager) = (M::GRAPH.name(), ShortName::of::<M>());
    let fix = format!("add `{plugin}::<{manager}>::default()` to the app");
    Err(format!("nothing reports the steps of the machine `{name}`: {fix}").into())
}

/// Whether nothing serves the states `S`.
pub fn lacks_states<S: States>(world: &World) -> bool {
    !world.contains_resource::<Messages<StateTransitionEvent<S>>>()
}
