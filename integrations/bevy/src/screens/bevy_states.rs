//! Writes what Bevy writes when it applies a `NextState`, which would also exit a covered state.

use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_state::prelude::*;
use bevy_state::state::FreelyMutableState;

pub fn change<S: FreelyMutableState>(world: &mut World, exited: Option<S>, entered: Option<S>) {
    match entered.clone() {
        Some(state) => world.insert_resource(State::new(state)),
        None => _ = world.remove_resource::<State<S>>(),
    }
    match exited.clone().and_then(previous) {
        Some(previous) => world.insert_resource(previous),
        None => _ = world.remove_resource::<PreviousState<S>>(),
    }
    let allow_same_state_transitions = true;
    world.write_message(StateTransitionEvent { exited, entered, allow_same_state_transitions });
}

/// Enters a sub-state. A scene or `NextState` may have said where.
pub fn begin<S: FreelyMutableState + Default>(world: &mut World) {
    let first = match std::mem::take(&mut *world.resource_mut::<NextState<S>>()) {
        NextState::Pending(state) | NextState::PendingIfDifferent(state) => Some(state),
        NextState::Unchanged => current(world),
    };
    change(world, None, Some(first.unwrap_or_default()));
}

pub fn end<S: FreelyMutableState>(world: &mut World) {
    change(world, current::<S>(world), None);
}

fn current<S: States>(world: &World) -> Option<S> {
    world.get_resource::<State<S>>().map(|state| state.get().clone())
}

/// Bevy 0.20 has no constructor for this, so a transition in a world of its own makes it.
fn previous<S: FreelyMutableState>(state: S) -> Option<PreviousState<S>> {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    world.init_resource::<Messages<StateTransitionEvent<S>>>();
    world.insert_resource(State::new(state.clone()));
    world.insert_resource(NextState::Pending(state));
    S::register_state(schedule.set_executor(SingleThreadedExecutor::new()));
    schedule.run(&mut world);
    world.remove_resource()
}

/// Runs `run` with the latest transition changed by `edit`. Bevy's systems learn from there which
/// state exits or is entered, and one step can do that to several.
pub fn with_transition<S: States, T>(
    world: &mut World,
    edit: impl FnOnce(&mut StateTransitionEvent<S>),
    run: impl FnOnce(&mut World) -> T,
) -> T {
    let mut whole = None;
    edit_latest(world, |latest| {
        whole = Some(latest.clone());
        latest.allow_same_state_transitions = true;
        edit(latest);
    });
    let result = run(world);
    if let Some(whole) = whole {
        edit_latest(world, |latest| *latest = whole);
    }
    result
}

fn edit_latest<S: States>(world: &mut World, edit: impl FnOnce(&mut StateTransitionEvent<S>)) {
    let mut messages = world.resource_mut::<Messages<StateTransitionEvent<S>>>();
    if let Some(latest) = MessageCursor::default().read_mut(&mut messages).last() {
        edit(latest);
    }
}
