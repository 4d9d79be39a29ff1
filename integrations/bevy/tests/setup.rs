//! Apps that lack a plugin, have one too many, or are not the main one.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use statemachine::machine;
use statemachine_bevy::{Entered, InState, MachinePlugin, ScreensPlugin, Stepped, is_active};

use crate::guard::{self, Alive, BEGINS, GuardMachine, Patrol};
use crate::log::{self, Log, NOTHING, note};

#[machine(bevy, derive(Resource), id(derive(States)))]
enum Screen {
    #[state(initial)]
    Title,
}

impl ScreenHooks for Title {}

fn errors_of(set_up: impl FnOnce(&mut App)) -> Vec<String> {
    let mut app = App::new();
    log::keep_errors(&mut app);
    set_up(&mut app);
    app.update();
    app.update();
    log::errors()
}

#[test]
fn a_listener_without_the_plugin_is_told_what_to_add() {
    let listeners: [fn(&mut App); 3] = [
        |app| _ = app.add_observer(|_: On<Entered<Patrol>>| {}),
        |app| _ = app.add_systems(Update, |_: Query<(), With<InState<Patrol>>>| {}),
        |app| _ = app.add_message::<Stepped<GuardMachine>>(),
    ];
    let spawn = |mut commands: Commands| _ = commands.spawn(GuardMachine::starting_at(Alive));
    for (listen, schedule) in
        listeners.into_iter().zip([Startup.intern(), Update.intern(), Last.intern()])
    {
        assert_eq!(
            errors_of(|app| listen(app.add_systems(schedule, spawn))),
            ["nothing reports the steps of the machine `Guard`: \
              add `MachinePlugin::<GuardMachine>::default()` to the app"]
        );
    }
}

#[test]
fn a_machine_that_nothing_listens_to_needs_no_plugin() {
    assert_eq!(errors_of(|app| _ = app.world_mut().spawn(GuardMachine::default())), NOTHING);
}

#[test]
fn screens_without_their_plugin_are_told_what_to_add() {
    let errors = errors_of(|app| {
        app.add_plugins(MachinePlugin::<ScreenMachine>::default()).init_resource::<ScreenMachine>();
    });
    assert_eq!(
        errors,
        ["nothing reports the steps of the machine `Screen`: \
          add `ScreensPlugin::<ScreenMachine>::default()` to the app"]
    );
}

#[test]
#[should_panic = "add its `ScreensPlugin` to the app"]
fn a_run_condition_without_the_plugin_is_told_what_to_add() {
    App::new().add_systems(Update, (|| {}).run_if(is_active(ScreenId::Title))).update();
}

#[test]
fn insert_state_beside_the_plugin_is_told_what_to_remove() {
    let plugin = ScreensPlugin::<ScreenMachine>::default;
    let before = errors_of(|app| {
        app.add_plugins(StatesPlugin).insert_state(ScreenId::Title).add_plugins(plugin());
    });
    let after = errors_of(|app| {
        app.init_resource::<ScreenMachine>();
        app.add_plugins((StatesPlugin, plugin())).insert_state(ScreenId::Title);
    });
    for errors in [before, after] {
        assert_eq!(errors.len(), 1);
        assert!(errors[0].contains("remove `init_state` or `insert_state`"), "{errors:?}");
    }
}

#[test]
fn a_bare_sub_app_reports_in_its_update_schedule() {
    for is_set_first in [true, false] {
        let mut server = SubApp::new();
        server.update_schedule = is_set_first.then(|| Update.intern());
        server.add_plugins((guard::plugin(), ScreensPlugin::<ScreenMachine>::default()));
        server.update_schedule = Some(Update.intern());
        server.init_resource::<Log>().init_resource::<ScreenMachine>().finish();
        server.add_systems(OnEnter(ScreenId::Title), note("title"));
        let world = server.world_mut();
        world.add_observer(|_: On<Entered<Patrol>>, mut log: ResMut<Log>| log.note("patrol"));
        world.spawn(GuardMachine::starting_at(Alive));
        server.update();

        let mut app = App::empty();
        *app.main_mut() = server;
        assert_eq!(log::take(&mut app), [&BEGINS[..], &["patrol", "title"]].concat());
    }
}
