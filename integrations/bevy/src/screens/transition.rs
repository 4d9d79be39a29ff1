//! The screens' systems in Bevy's `StateTransition`. They stand in the sets where a state's own
//! would, so Bevy runs those of sub-states around them.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{RunSystemError, RunSystemOnce};
use bevy_state::prelude::*;
use bevy_state::state::{StateTransitionSystems, setup_state_transitions_in_world};
use bevy_state::state_scoped as scoped;

use super::bevy_states::with_transition;
use super::scopes::{self, Exit};
use crate::manager::{Id, ScreensManager};

/// What one step does. It is a resource while `StateTransition` runs for it.
#[derive(Resource)]
pub struct Transition<S: States> {
    pub exits: Vec<Exit<S>>,
    pub entered: Vec<S>,
    pub tops: Option<OnTransition<S>>,
}

pub fn add<M: ScreensManager>(app: &mut App) {
    setup_state_transitions_in_world(app.world_mut());
    let (exits, between, entries) = (
        ExitSchedules::<Id<M>>::default(),
        TransitionSchedules::<Id<M>>::default(),
        EnterSchedules::<Id<M>>::default(),
    );
    let phases = (
        exits.clone().in_set(StateTransitionSystems::ExitSchedules),
        between.clone().in_set(StateTransitionSystems::TransitionSchedules),
        entries.clone().in_set(StateTransitionSystems::EnterSchedules),
    );
    let on_transition = (
        run_transition::<Id<M>>,
        scoped::despawn_entities_when_state::<Id<M>>,
        scoped::disable_entities_when_state::<Id<M>>,
        scoped::enable_entities_when_state::<Id<M>>,
    );
    let systems = (
        run_exits::<M>.in_set(exits),
        on_transition.chain().in_set(between),
        run_entries::<Id<M>>.in_set(entries),
    );
    app.add_message::<StateTransitionEvent<Id<M>>>()
        .configure_sets(StateTransition, phases)
        .add_systems(StateTransition, systems.run_if(resource_exists::<Transition<Id<M>>>));
}

// A schedule exists only if it has a system, so the failure to run one means nothing.

fn run_exits<M: ScreensManager>(world: &mut World) {
    for exit in std::mem::take(&mut world.resource_mut::<Transition<Id<M>>>().exits) {
        let run = |world: &mut World| _ = world.try_run_schedule(OnExit(exit.state));
        with_transition(world, |transition| transition.exited = Some(exit.state), run);
        scopes::close::<M>(world, &exit);
    }
}

fn run_transition<S: States>(world: &mut World) {
    if let Some(tops) = world.resource_mut::<Transition<S>>().tops.take() {
        _ = world.try_run_schedule(tops);
    }
}

fn run_entries<S: States + Copy>(world: &mut World) -> Result {
    for state in std::mem::take(&mut world.resource_mut::<Transition<S>>().entered) {
        let run = |world: &mut World| {
            // Each is made anew, since one that has read the transition would not read it again.
            world.run_system_once(scoped::despawn_entities_on_enter_state::<S>)?;
            world.run_system_once(scoped::disable_entities_on_enter_state::<S>)?;
            world.run_system_once(scoped::enable_entities_on_enter_state::<S>)?;
            _ = world.try_run_schedule(OnEnter(state));
            Ok::<_, RunSystemError>(())
        };
        with_transition(world, |transition| transition.entered = Some(state), run)
            .map_err(|error| error.to_string())?;
    }
    Ok(())
}
