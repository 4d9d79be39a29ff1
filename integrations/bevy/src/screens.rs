//! Serves Bevy's own `OnEnter`, `OnExit`, `DespawnOnExit` and `State` from a machine.

use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::{OnEnter, OnExit, State, StateTransitionEvent, States};
use statemachine::__private::Moment;
use statemachine::{Machine, Manager, StateId};

use crate::MachinePlugin;
use crate::audience::Audience;
use crate::delivery::{Followed, Follower};
use crate::difference::top_layer;
use crate::manager::{Id, ScreensManager};
use crate::schedule::EarlyReportingPlugin;
use crate::scopes::{self, Scopes};

/// For a machine of screens, which is a resource and has `id(derive(States))`.
///
/// Each state, parent or not, gets Bevy's `OnEnter` and `OnExit` schedules and its `DespawnOnExit`.
/// A state that is only covered has not exited. Bevy's `State` holds the top state, so `in_state`
/// and sub-states follow that. For a parent, use [`is_active`].
///
/// This adds the machine's [`MachinePlugin`], unless you have added one before it.
pub struct ScreensPlugin<M: ScreensManager>(PhantomData<M>);

impl<M: ScreensManager> Default for ScreensPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: ScreensManager> Plugin for ScreensPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<MachinePlugin<M>>() {
            app.add_plugins(MachinePlugin::<M>::default());
        }
        if !app.is_plugin_added::<EarlyReportingPlugin>() {
            app.add_plugins(EarlyReportingPlugin);
        }
        let outbox = &Audience::<M>::of(app.world()).outbox;
        Id::<M>::ALL.iter().for_each(|&state| outbox.want_all(state));
        app.insert_resource(Followed::<M>(&ScreenFollower))
            .insert_resource(Screens::<Id<M>>(Vec::new()))
            .insert_resource(Scopes::<Id<M>>::new())
            .add_message::<StateTransitionEvent<Id<M>>>()
            .add_observer(scopes::on_insert::<M>)
            .add_observer(scopes::on_discard::<Id<M>>);
    }
}

/// A run condition: `state` is the top screen, or a parent of it.
pub fn is_active<S: StateId + States>(state: S) -> impl Fn(Res<Screens<S>>) -> bool + Clone {
    move |screens| screens.0[top_layer(&screens.0)..].contains(&state)
}

/// A run condition: `state` is on the stack of screens, covered or not.
pub fn is_on_stack<S: StateId + States>(state: S) -> impl Fn(Res<Screens<S>>) -> bool + Clone {
    move |screens| screens.0.contains(&state)
}

/// The stack at the last report, so that no system of a screen runs before its `OnEnter`.
#[derive(Resource)]
pub struct Screens<S: States>(Vec<S>);

struct ScreenFollower;

impl<M: ScreensManager> Follower<M> for ScreenFollower {
    fn before_batch(&self, world: &mut World) {
        let stack = stack::<M>(world);
        set_state(world, stack.last().copied());
        world.resource_mut::<Screens<Id<M>>>().0 = stack;
    }

    fn hear(&self, world: &mut World, moment: Moment, state: Id<M>) {
        // A schedule exists only if it has a system.
        match moment {
            Moment::Enter => {
                scopes::open(world, state);
                _ = world.try_run_schedule(OnEnter(state));
            }
            Moment::Exit => {
                _ = world.try_run_schedule(OnExit(state));
                let remains = stack::<M>(world).contains(&state);
                scopes::close(world, state, remains);
            }
            Moment::Pause | Moment::Resume => {}
        }
    }

    fn scoped(&self, world: &mut World, entity: Entity) {
        scopes::place::<Id<M>>(world, entity);
    }
}

fn stack<M: ScreensManager>(world: &World) -> Vec<Id<M>> {
    let manager = world.get_resource::<M>();
    manager.into_iter().flat_map(Manager::stack).map(Machine::id).collect()
}

fn set_state<S: States + Copy>(world: &mut World, entered: Option<S>) {
    let exited = world.get_resource::<State<S>>().map(|state| *state.get());
    if entered == exited {
        return;
    }
    match entered {
        Some(top) => world.insert_resource(State::new(top)),
        None => _ = world.remove_resource::<State<S>>(),
    }
    world.write_message(StateTransitionEvent {
        exited,
        entered,
        allow_same_state_transitions: false,
    });
}
