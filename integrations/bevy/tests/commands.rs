//! Steps from systems that do not hold the context.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine::{AnyState, Next, machine};
use statemachine_bevy::{ApplyStep, ScreensPlugin};

use crate::guard::{self, Alive, BEGINS, Chase, Dead, Guard, GuardMachine, Patrol, Stunned};
use crate::log::{self, Log, NOTHING, note};

fn queue(app: &mut App, write: impl FnOnce(&mut Commands)) {
    write(&mut app.world_mut().commands());
    app.world_mut().flush();
}

#[test]
fn a_system_without_the_context_stuns_a_guard() {
    let mut app = guard::observed_app();
    guard::spawn(&mut app);
    app.add_systems(Update, |guard: Single<Entity, With<GuardMachine>>, mut commands: Commands| {
        commands.entity(*guard).apply_step(Next::<Guard, Alive>::push(Stunned));
    });
    let (hooks, events) = (["pause Patrol", "pause Alive"], ["Covered Patrol", "Covered Alive"]);
    assert_eq!(
        log::frame(&mut app),
        [&hooks[..], &["enter Stunned"], &events, &["Entered Stunned", "Stepped push"]].concat()
    );
}

#[test]
fn a_step_can_follow_the_spawn_at_once() {
    let mut app = App::new();
    app.add_plugins(guard::plugin()).init_resource::<Log>();
    queue(&mut app, |commands| {
        commands.spawn(GuardMachine::starting_at(Alive)).apply_step(AnyState::reset(Dead));
    });
    let dies = ["exit Patrol", "exit Alive", "enter Dead"];
    assert_eq!(log::frame(&mut app), [&BEGINS[..], &dies].concat());
}

#[test]
fn a_refused_step_and_a_despawned_entity_are_no_errors() {
    let mut app = guard::app(guard::plugin());
    let guard = guard::spawn(&mut app);
    queue(&mut app, |commands| {
        commands.entity(guard).apply_step(Next::<Guard, Chase>::goto(Patrol)).despawn();
        commands.entity(guard).apply_step(Next::<Guard, Patrol>::goto(Chase));
    });
    assert_eq!(log::frame(&mut app), NOTHING);
}

#[test]
fn an_entity_without_the_machine_is_an_error() {
    let mut app = guard::app(guard::plugin());
    log::keep_errors(&mut app);
    let wall = app.world_mut().spawn_empty().id();
    queue(&mut app, |commands| _ = commands.entity(wall).apply_step(AnyState::reset(Dead)));
    let error =
        format!("the machine `Guard` of {wall} cannot take a step: there is no such machine");
    assert_eq!(log::errors(), [error]);
}

#[test]
fn the_screens_take_a_step_and_a_hook_that_fails_is_an_error() {
    #[machine(bevy, error = &'static str, derive(Resource), id(derive(States)))]
    enum Screen {
        #[state(initial, push(Dialog))]
        Editor,
        #[state(pop(Answer))]
        Dialog,
    }

    struct Answer;

    impl ScreenHooks for Editor {}
    impl ScreenHooks for Dialog {}

    impl ScreenReceive<Answer> for Editor {
        fn receive(&mut self, _: Answer) -> Result<Next<Screen, Self>, &'static str> {
            Err("disk full")
        }
    }

    let open =
        |commands: &mut Commands| _ = commands.apply_step(Next::<Screen, Editor>::push(Dialog));
    let mut app = App::new();
    app.add_plugins(ScreensPlugin::<ScreenMachine>::default()).init_resource::<Log>();
    app.add_systems(OnEnter(ScreenId::Dialog), note("dialog"));
    log::keep_errors(&mut app);
    queue(&mut app, open);
    assert_eq!(
        log::errors(),
        ["the machine `Screen` cannot take a step: there is no such resource"]
    );

    app.init_resource::<ScreenMachine>().update();
    queue(&mut app, open);
    assert_eq!(log::frame(&mut app), ["dialog"]);
    queue(&mut app, |commands| _ = commands.apply_step(Next::<Screen, Dialog>::pop_with(Answer)));
    let errors = log::errors();
    assert!(errors[0].ends_with("a hook failed with \"disk full\""), "{errors:?}");
}
