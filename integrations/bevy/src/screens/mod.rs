//! Makes a machine's id one of Bevy's states.

mod bevy_states;
mod follower;
mod scopes;
mod transition;

use bevy_app::MainScheduleOrder;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bevy_state::state::FreelyMutableState;
use statemachine::{Machine, StateId};

use self::follower::{Screens, SubState};
use crate::difference::top_layer;
use crate::manager::{Id, ScreensManager};
use crate::plugin::MachinePlugin;
use crate::schedule::{self, ReportSteps};

/// For a machine of screens, which is a resource and has `id(derive(States))`.
///
/// Each step runs Bevy's `StateTransition` schedule when it is reported.
///
/// - Each state, parent or not, gets `OnEnter`, `OnExit`, `DespawnOnExit`, `DisableOnEnter` and
///   their kin. A state that is only covered has not exited.
/// - `State` holds the top state. So `in_state`, `PreviousState`, `OnTransition`, `DespawnWhen` and
///   any `#[source(..)]` follow that, and see a push too. For a parent, use [`is_active`] and
///   [`sub_state`](Self::sub_state).
///
/// The first state is in `State` during `Startup`, and is entered after `PostStartup`.
///
/// This adds the machine's [`MachinePlugin`], unless you have added one before it.
pub struct ScreensPlugin<M: ScreensManager> {
    sub_states: Vec<SubState<Id<M>>>,
}

impl<M: ScreensManager> Default for ScreensPlugin<M> {
    fn default() -> Self {
        Self { sub_states: Vec::new() }
    }
}

impl<M: ScreensManager> ScreensPlugin<M> {
    /// Adds `S` as a state that exists for as long as `screen` is on the stack, covered or not.
    ///
    /// `S` derives `States` and `Default`, and you change it with `NextState`. It is entered after
    /// the screen and exits before it, so it begins afresh when the screen restarts. Add Bevy's
    /// `StatesPlugin` or `DefaultPlugins` first.
    #[must_use]
    pub fn sub_state<S: FreelyMutableState + Default>(mut self, screen: Id<M>) -> Self {
        let (begin, end) = (bevy_states::begin::<S>, bevy_states::end::<S>);
        self.sub_states.push(SubState { screen, add: add_sub_state::<S, Id<M>>, begin, end });
        self
    }
}

impl<M: ScreensManager> Plugin for ScreensPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<MachinePlugin<M>>() {
            app.add_plugins(MachinePlugin::<M>::default());
        }
        if !schedule::is_bare(app) && !app.is_plugin_added::<EarlyPlugin>() {
            app.add_plugins(EarlyPlugin);
        }
        app.add_systems(ShowFirstScreens, show_first_screen::<M>);
        transition::add::<M>(app);
        scopes::add::<M>(app);
        follower::add::<M>(app, self.sub_states.clone());
        for sub_state in &self.sub_states {
            (sub_state.add)(app);
        }
    }
}

fn add_sub_state<S: FreelyMutableState + Default, Screen: States>(app: &mut App) {
    assert!(
        app.is_plugin_added::<StatesPlugin>(),
        "`sub_state` needs `StatesPlugin` or `DefaultPlugins`: add that before the `ScreensPlugin`"
    );
    let order = (
        ExitSchedules::<S>::default().before(ExitSchedules::<Screen>::default()),
        EnterSchedules::<S>::default().after(EnterSchedules::<Screen>::default()),
    );
    app.init_state::<S>().configure_sets(StateTransition, order);
    // It does not exist until its screen does.
    app.world_mut().remove_resource::<State<S>>();
    app.world_mut().resource_mut::<Messages<StateTransitionEvent<S>>>().clear();
}

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ShowFirstScreens;

fn show_first_screen<M: ScreensManager>(screens: Option<Res<M>>, mut commands: Commands) {
    if let Some(top) = screens.as_ref().and_then(|screens| screens.current()) {
        commands.insert_resource(State::new(top.id()));
    }
}

/// What all machines of screens share.
struct EarlyPlugin;

impl Plugin for EarlyPlugin {
    fn build(&self, app: &mut App) {
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_startup_before(PreStartup, ShowFirstScreens);
        order.insert_startup_before(Startup, ShowFirstScreens);
        // Ahead of Bevy's own transitions, which drop the `NextState` of a sub-state yet to come.
        order.insert_after(PreUpdate, ReportSteps);
    }
}

/// A run condition: `state` is the top screen, or a parent of it.
pub fn is_active<S: StateId + States>(
    state: S,
) -> impl Fn(Option<Res<Screens<S>>>) -> bool + Clone {
    move |screens| {
        let stack = stack(&screens);
        stack[top_layer(stack)..].contains(&state)
    }
}

/// A run condition: `state` is on the stack of screens, covered or not.
pub fn is_on_stack<S: StateId + States>(
    state: S,
) -> impl Fn(Option<Res<Screens<S>>>) -> bool + Clone {
    move |screens| stack(&screens).contains(&state)
}

fn stack<'a, S: StateId + States>(screens: &'a Option<Res<Screens<S>>>) -> &'a [S] {
    let Some(screens) = screens else {
        panic!("a run condition asks for `{}`: add its `ScreensPlugin` to the app", S::GRAPH.name())
    };
    &screens.stack
}
