//! A machine begins once, however it comes to its entity.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statemachine::Next;

use crate::guard::{self, Alive, Chase, Guard, GuardMachine, Patrol, Stunned};
use crate::log::{self, Log, NOTHING};

const BEGINS: [&str; 2] = ["enter Alive", "enter Patrol"];

fn observed_app() -> App {
    let mut app = guard::app(guard::plugin());
    guard::observe(&mut app);
    app
}

#[test]
fn a_machine_begins_before_the_next_system_runs() {
    let mut app = guard::app(guard::plugin());
    let spawn = |mut commands: Commands| _ = commands.spawn(GuardMachine::starting_at(Alive));
    let next = |mut log: ResMut<Log>| log.note("next system");
    app.add_systems(Update, (spawn.run_if(run_once), next).chain());
    assert_eq!(log::frame(&mut app), ["enter Alive", "enter Patrol", "next system"]);
    assert_eq!(log::frame(&mut app), ["next system"]);
}

#[test]
fn an_early_machine_waits_for_the_startup_systems() {
    let mut app = App::new();
    app.world_mut().spawn(GuardMachine::starting_at(Alive));
    app.add_plugins(guard::plugin());
    app.world_mut().spawn(GuardMachine::starting_at(Alive));
    app.add_systems(PostStartup, |mut commands: Commands| commands.init_resource::<Log>());
    app.add_systems(First, |mut log: ResMut<Log>| log.note("first"));
    assert_eq!(log::frame(&mut app), [&BEGINS[..], &BEGINS, &["first"]].concat());
}

#[test]
fn a_disabled_machine_begins_too() {
    let mut app = guard::app(guard::plugin());
    app.world_mut().spawn((GuardMachine::starting_at(Alive), Disabled));
    assert_eq!(log::frame(&mut app), BEGINS);
}

#[test]
fn a_loaded_stack_is_entered_as_it_stands() {
    let mut app = observed_app();
    let guard = app.world_mut().spawn(guard::stunned()).id();
    assert_eq!(
        log::take(&mut app),
        ["enter Alive", "enter Chase", "pause Chase", "pause Alive", "enter Stunned"]
    );
    assert_eq!(
        log::frame(&mut app),
        [
            "Entered Alive",
            "Entered Chase",
            "Covered Chase",
            "Covered Alive",
            "Entered Stunned",
            "Stepped start"
        ]
    );
    assert_eq!(*guard::machine(&mut app, guard), guard::stunned());
}

#[test]
fn a_machine_that_has_started_is_reported_but_not_entered_again() {
    let mut reentered = GuardMachine::starting_at(Alive);
    reentered.reenter(&mut Log::default());
    for started in [GuardMachine::start(Alive, &mut Log::default()), reentered] {
        let mut app = observed_app();
        app.world_mut().spawn(started);
        assert_eq!(log::frame(&mut app), ["Entered Alive", "Entered Patrol", "Stepped start"]);
    }
}

#[test]
fn a_stopped_machine_is_reported_once_it_is_started() {
    let mut app = observed_app();
    let guard = app.world_mut().spawn(GuardMachine::default()).id();
    assert_eq!(log::frame(&mut app), NOTHING);
    *guard::machine(&mut app, guard) = GuardMachine::start(Alive, &mut Log::default());
    assert_eq!(log::frame(&mut app), ["Entered Alive", "Entered Patrol", "Stepped start"]);
}

#[test]
fn a_new_machine_takes_the_place_of_the_old() {
    let replacements: [fn(EntityWorldMut); 2] = [
        |mut guard| _ = guard.insert(GuardMachine::starting_at(Alive)),
        |mut guard| *guard.get_mut().unwrap() = GuardMachine::starting_at(Alive),
    ];
    for replace in replacements {
        let mut app = observed_app();
        let guard = guard::spawn(&mut app);
        replace(app.world_mut().entity_mut(guard));
        let (hooks, events): (Vec<_>, Vec<_>) =
            log::frame(&mut app).into_iter().partition(|line| line.starts_with("enter"));
        assert_eq!(hooks, BEGINS);
        assert_eq!(
            events,
            ["Exited Patrol", "Exited Alive", "Entered Alive", "Entered Patrol", "Stepped start"]
        );
    }
}

#[test]
fn a_cloned_entity_has_a_machine_of_its_own() {
    let mut app = guard::app(guard::plugin());
    let original = guard::spawn(&mut app);
    let clone = app.world_mut().entity_mut(original).clone_and_spawn();
    assert_eq!(log::frame(&mut app), BEGINS);

    let note = |_: On<statemachine_bevy::Entered<Chase>>, mut log: ResMut<Log>| log.note("clone");
    app.world_mut().entity_mut(clone).observe(note);
    guard::apply(&mut app, clone, Next::<Guard, Patrol>::goto(Chase));
    assert_eq!(log::frame(&mut app), ["clone"]);
}

#[test]
fn a_rollback_runs_no_hook_and_reports_only_what_differs() {
    let mut app = observed_app();
    let guard = guard::spawn(&mut app);
    let patrolling = guard::machine(&mut app, guard).clone();
    *guard::machine(&mut app, guard) = patrolling.clone();
    assert_eq!(log::frame(&mut app), NOTHING);

    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    guard::apply(&mut app, guard, Next::<Guard, Alive>::push(Stunned));
    assert!(log::frame(&mut app).contains(&"Entered Stunned".into()));
    let stunned = std::mem::replace(&mut *guard::machine(&mut app, guard), patrolling).clone();
    assert_eq!(
        log::frame(&mut app),
        ["Exited Stunned", "Exited Chase", "Uncovered Alive", "Entered Patrol"]
    );

    *guard::machine(&mut app, guard) = stunned;
    assert_eq!(
        log::frame(&mut app),
        ["Exited Patrol", "Entered Chase", "Covered Chase", "Covered Alive", "Entered Stunned"]
    );
}

#[test]
fn a_machine_that_is_taken_out_and_put_back_goes_on() {
    let mut app = observed_app();
    let guard = guard::spawn(&mut app);
    let mut machine: GuardMachine = app.world_mut().entity_mut(guard).take().unwrap();
    machine.apply(Next::<Guard, Patrol>::goto(Chase), &mut Log::default());
    app.world_mut().entity_mut(guard).insert(machine);
    assert_eq!(log::frame(&mut app), ["Exited Patrol", "Entered Chase", "Stepped goto"]);
}
