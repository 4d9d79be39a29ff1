//! A machine begins once, however it comes to its entity.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::{Entered, InState, MachinePlugin};

use crate::guard::{self, Alive, BEGINS, GuardMachine};
use crate::log::{self, Log, NOTHING};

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
fn a_loaded_stack_is_told_as_it_stands_and_runs_no_hook() {
    let mut app = guard::observed_app();
    let guard = app.world_mut().spawn(guard::stunned()).id();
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
fn the_plugin_can_enter_a_loaded_stack_and_an_inserted_clone() {
    const HOOKS: [&str; 5] =
        ["enter Alive", "enter Chase", "pause Chase", "pause Alive", "enter Stunned"];

    let mut app = guard::app(guard::plugin().reenter_on_load());
    let guard = app.world_mut().spawn(guard::stunned()).id();
    assert_eq!(log::frame(&mut app), HOOKS);
    app.world_mut().entity_mut(guard).clone_and_spawn();
    assert_eq!(log::frame(&mut app), HOOKS);
    *guard::machine(&mut app, guard) = guard::stunned();
    guard::machine(&mut app, guard).update(&mut Log::default());
    assert_eq!(log::frame(&mut app), HOOKS);

    *guard::machine(&mut app, guard) = guard::machine(&mut app, guard).clone();
    assert_eq!(log::frame(&mut app), NOTHING);
}

#[test]
fn a_reenter_of_the_users_is_not_told_as_a_second_arrival() {
    let mut app = guard::observed_app();
    let guard = app.world_mut().spawn(guard::stunned()).id();
    log::frame(&mut app);
    guard::machine(&mut app, guard).reenter(&mut Log::default());
    assert_eq!(log::frame(&mut app), NOTHING);
}

#[test]
fn a_clone_of_a_prefab_begins() {
    let mut app = guard::app(guard::plugin());
    let prefab = GuardMachine::starting_at(Alive);
    app.world_mut().spawn_batch([prefab.clone(), prefab]);
    assert_eq!(log::frame(&mut app), [BEGINS, BEGINS].concat());
}

#[test]
fn a_machine_that_has_started_is_reported_but_not_entered_again() {
    let mut reentered = GuardMachine::starting_at(Alive);
    reentered.reenter(&mut Log::default());
    for started in [GuardMachine::start(Alive, &mut Log::default()), reentered] {
        let mut app = guard::observed_app();
        app.world_mut().spawn(started);
        assert_eq!(log::frame(&mut app), ["Entered Alive", "Entered Patrol", "Stepped start"]);
    }
}

#[test]
fn a_stopped_machine_is_reported_once_it_is_started() {
    let mut app = guard::observed_app();
    let guard = app.world_mut().spawn(GuardMachine::STOPPED).id();
    assert_eq!(log::frame(&mut app), NOTHING);
    *guard::machine(&mut app, guard) = GuardMachine::start(Alive, &mut Log::default());
    assert_eq!(log::frame(&mut app), ["Entered Alive", "Entered Patrol", "Stepped start"]);
}

#[derive(Component)]
struct Hp;

#[machine(bevy, context(hp: &Hp, log: &mut Log), event(), update(), derive(Component))]
enum Foe {
    #[state(initial, goto(Awake))]
    Asleep,
    Awake,
}

impl FoeHooks for Asleep {
    fn enter(&mut self, _: &Hp, log: &mut Log) {
        log.note("enter Asleep");
    }

    fn exit(&mut self, _: &Hp, log: &mut Log) {
        log.note("exit Asleep");
    }

    fn update(&mut self, _: &Hp, _: &mut Log) -> Next<Foe, Self> {
        Next::goto(Awake)
    }

    fn event(&mut self, _: &Hp, _: &mut Log) -> Next<Foe, Self> {
        Next::goto(Awake)
    }
}

impl FoeHooks for Awake {
    fn enter(&mut self, _: &Hp, log: &mut Log) {
        log.note("enter Awake");
    }
}

const WAKES: [&str; 3] = ["enter Asleep", "exit Asleep", "enter Awake"];

fn foes() -> App {
    let mut app = App::new();
    app.add_plugins(MachinePlugin::<FoeMachine>::default().filter::<InState<Asleep>>());
    app.init_resource::<Log>().update();
    app
}

#[test]
fn a_machine_that_is_updated_before_the_plugin_has_begun_it_begins_first() {
    let arrivals: [fn(&mut World, Entity); 2] = [
        |world, foe| _ = world.entity_mut(foe).insert(FoeMachine::starting_at(Asleep)).insert(Hp),
        |world, foe| {
            let mut foe = world.entity_mut(foe);
            *foe.insert((FoeMachine::STOPPED, Hp)).get_mut().unwrap() = FoeMachine::default();
        },
    ];
    for arrive in arrivals {
        let mut app = foes();
        let foe = app.world_mut().spawn_empty().id();
        let think = |foe: Single<(&mut FoeMachine, &Hp)>, mut log: ResMut<Log>| {
            let (mut machine, hp) = foe.into_inner();
            machine.update(hp, &mut log);
        };
        app.add_systems(Update, (move |world: &mut World| arrive(world, foe), think).chain());
        app.add_observer(|_: On<Entered<Asleep>>, mut log: ResMut<Log>| log.note("told Asleep"));
        app.add_observer(|_: On<Entered<Awake>>, mut log: ResMut<Log>| log.note("told Awake"));
        assert_eq!(log::frame(&mut app), [&WAKES[..], &["told Asleep", "told Awake"]].concat());
    }
}

#[test]
fn every_call_that_can_exit_a_state_begins_first() {
    let mut app = foes();
    let mut hooks_of = |call: fn(&mut FoeMachine, &mut Log)| {
        call(&mut FoeMachine::starting_at(Asleep), &mut app.world_mut().resource_mut());
        log::take(&mut app)
    };
    assert_eq!(hooks_of(|foe, log| _ = foe.event(&Hp, log)), WAKES);
    assert_eq!(
        hooks_of(|foe, log| _ = foe.apply(Next::<Foe, Asleep>::goto(Awake), &Hp, log)),
        WAKES
    );
    assert_eq!(hooks_of(|foe, log| foe.stop(&Hp, log)), WAKES[..2]);
}

#[test]
fn a_machine_that_could_not_begin_is_one_error_and_begins_when_it_can() {
    let mut app = foes();
    log::keep_errors(&mut app);
    let foe = app.world_mut().spawn(FoeMachine::starting_at(Asleep)).id();
    app.update();
    assert_eq!(log::frame(&mut app), NOTHING);
    assert_eq!(log::errors().len(), 1);

    app.world_mut().entity_mut(foe).insert(Hp);
    assert_eq!(log::frame(&mut app), ["enter Asleep"]);
    assert!(app.world().entity(foe).contains::<InState<Asleep>>());
}
