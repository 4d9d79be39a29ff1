use bevy_ecs::prelude::*;
use statemachine_bevy::report_steps;

use crate::guard::{self, Alive, GuardMachine};
use crate::log::{self, Log, NOTHING};

#[test]
fn a_despawn_is_reported_and_runs_no_hook() {
    let mut app = guard::app(guard::plugin());
    guard::observe(&mut app);
    let guard = guard::spawn(&mut app);
    app.world_mut().despawn(guard);
    assert_eq!(log::frame(&mut app), ["Exited Patrol", "Exited Alive"]);
}

#[test]
fn stop_on_despawn_runs_each_exit_once() {
    let mut app = guard::app(guard::plugin().stop_on_despawn());
    guard::observe(&mut app);
    let guard = guard::spawn(&mut app);
    app.world_mut().despawn(guard);
    assert_eq!(log::take(&mut app), ["exit Patrol", "exit Alive"]);
    assert_eq!(log::frame(&mut app), ["Exited Patrol", "Exited Alive", "Stepped stop"]);
}

#[test]
fn a_machine_that_never_began_does_not_exit() {
    let mut app = bevy_app::App::new();
    app.add_plugins(guard::plugin().stop_on_despawn()).init_resource::<Log>();
    app.world_mut().spawn(GuardMachine::starting_at(Alive)).despawn();
    report_steps(app.world_mut());
    assert_eq!(log::take(&mut app), NOTHING);
}

#[test]
fn taking_a_machine_leaves_it_running() {
    let mut app = guard::app(guard::plugin().stop_on_despawn());
    let guard = guard::spawn(&mut app);
    let machine: GuardMachine = app.world_mut().entity_mut(guard).take().unwrap();
    assert!(machine.is_running());
    assert_eq!(log::frame(&mut app), NOTHING);
    drop(machine);
    assert_eq!(log::frame(&mut app), ["exit Patrol", "exit Alive"]);
}

#[test]
fn a_remove_runs_each_exit_once_if_the_plugin_stops_machines() {
    let mut app = guard::app(guard::plugin().stop_on_despawn());
    guard::observe(&mut app);
    let guard = guard::spawn(&mut app);
    app.world_mut().entity_mut(guard).remove::<GuardMachine>();
    assert_eq!(log::take(&mut app), ["exit Patrol", "exit Alive"]);
    assert_eq!(log::frame(&mut app), ["Exited Patrol", "Exited Alive", "Stepped stop"]);

    let mut app = guard::observed_app();
    let guard = guard::spawn(&mut app);
    app.world_mut().entity_mut(guard).remove::<GuardMachine>();
    assert_eq!(log::frame(&mut app), ["Exited Patrol", "Exited Alive"]);
}

#[test]
fn a_disabling_component_of_the_users_hides_no_machine_from_the_plugin() {
    #[derive(Component)]
    struct Pooled;

    let mut app = bevy_app::App::new();
    app.world_mut().register_disabling_component::<Pooled>();
    let early = app.world_mut().spawn((GuardMachine::starting_at(Alive), Pooled)).id();
    app.add_plugins(guard::plugin().stop_on_despawn()).init_resource::<Log>();
    assert_eq!(log::frame(&mut app), guard::BEGINS);
    app.world_mut().despawn(early);
    assert_eq!(log::frame(&mut app), ["exit Patrol", "exit Alive"]);
}
