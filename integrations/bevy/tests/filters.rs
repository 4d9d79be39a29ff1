use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::{Entered, InState, MachinePlugin, OnStack};

use crate::guard::{self, Alive, Chase, Guard, GuardMachine, Patrol, Stunned};
use crate::log::{self, Log};

fn has<F: Component>(app: &App, entity: Entity) -> bool {
    app.world().entity(entity).contains::<F>()
}

#[test]
fn a_parent_counts_until_it_is_covered() {
    let plugin = guard::plugin().filter::<InState<Alive>>().filter::<OnStack<Alive>>();
    let mut app = guard::app(plugin);
    let guard = guard::spawn(&mut app);
    let marks = |app: &App| (has::<InState<Alive>>(app, guard), has::<OnStack<Alive>>(app, guard));
    assert_eq!(marks(&app), (true, true));

    guard::apply(&mut app, guard, Next::<Guard, Alive>::push(Stunned));
    app.update();
    assert_eq!(marks(&app), (false, true));

    guard::machine(&mut app, guard).stop(&mut Log::default());
    app.update();
    assert_eq!(marks(&app), (false, false));
}

#[test]
fn only_a_state_that_was_asked_for_and_stayed_in_moves_the_entity() {
    let mut app = guard::app(guard::plugin().filter::<InState<Stunned>>());
    let guard = guard::spawn(&mut app);
    let archetypes = app.world().archetypes().len();
    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    app.update();
    guard::apply(&mut app, guard, Next::<Guard, Alive>::push(Stunned));
    guard::apply(&mut app, guard, Next::<Guard, Stunned>::pop());
    app.update();
    assert_eq!(app.world().archetypes().len(), archetypes);

    guard::apply(&mut app, guard, Next::<Guard, Alive>::push(Stunned));
    app.update();
    assert_eq!(app.world().archetypes().len(), archetypes + 1);
}

#[test]
fn an_observer_finds_the_marker_in_place() {
    let mut app = guard::app(guard::plugin().filter::<InState<Chase>>());
    let guard = guard::spawn(&mut app);
    app.add_observer(
        |_: On<Entered<Chase>>, chasing: Query<(), With<InState<Chase>>>, mut log: ResMut<Log>| {
            log.note(chasing.count().to_string());
        },
    );
    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    assert_eq!(log::frame(&mut app), ["1"]);
}

#[test]
fn the_marker_follows_a_machine_to_another_entity() {
    let mut app = guard::app(guard::plugin().filter::<InState<Patrol>>());
    let first = guard::spawn(&mut app);
    let machine: GuardMachine = app.world_mut().entity_mut(first).take().unwrap();
    app.update();
    assert!(!has::<InState<Patrol>>(&app, first));

    let second = app.world_mut().spawn(machine).id();
    assert_eq!(log::frame(&mut app), log::NOTHING);
    assert!(has::<InState<Patrol>>(&app, second));
}

#[test]
#[should_panic = "add `.filter::<InState<Chase>>()` to the `MachinePlugin` of `Guard`"]
fn a_filter_that_was_not_asked_for_is_named() {
    let mut app = guard::app(guard::plugin().filter::<InState<Patrol>>());
    app.add_systems(Update, |_: Query<(), With<InState<Chase>>>| {}).update();
}

#[test]
fn two_machines_on_one_entity_can_share_a_state() {
    struct Idle;

    #[machine(bevy, derive(Component))]
    enum Arms {
        #[state(initial)]
        Idle(Idle),
    }

    #[machine(bevy, derive(Component))]
    enum Legs {
        #[state(initial)]
        Idle(Idle),
    }

    impl ArmsHooks for Idle {}
    impl LegsHooks for Idle {}

    let mut app = App::new();
    app.add_plugins((
        MachinePlugin::<ArmsMachine>::default().filter::<InState<Idle>>(),
        MachinePlugin::<LegsMachine>::default().filter::<InState<Idle>>(),
    ));
    let body = app.world_mut().spawn((ArmsMachine::start(Idle), LegsMachine::start(Idle))).id();
    app.update();
    app.world_mut().get_mut::<ArmsMachine>(body).unwrap().stop();
    app.update();
    assert!(has::<InState<Idle>>(&app, body));
    app.world_mut().get_mut::<LegsMachine>(body).unwrap().stop();
    app.update();
    assert!(!has::<InState<Idle>>(&app, body));
}
