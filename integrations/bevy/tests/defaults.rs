//! Machines that Bevy makes by itself, with `Default`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use statemachine::machine;
use statemachine_bevy::{MachinePlugin, ScreensPlugin};

use crate::guard::{self, BEGINS, GuardMachine};
use crate::log::{self, Log, note};

#[test]
fn a_required_machine_begins_at_its_initial_state() {
    #[derive(Component)]
    #[require(GuardMachine)]
    struct Goblin;

    let mut app = guard::app(guard::plugin());
    app.world_mut().spawn(Goblin);
    assert_eq!(log::frame(&mut app), BEGINS);
}

#[test]
fn init_resource_begins_at_the_initial_state_that_is_the_enums_default() {
    #[machine(bevy, derive(Resource), id(derive(States)))]
    #[derive(Default)]
    enum Screen {
        #[state(initial)]
        Benchmark,
        #[state(initial)]
        #[default]
        Title,
    }

    impl ScreenHooks for Benchmark {}
    impl ScreenHooks for Title {}

    let mut app = App::new();
    app.add_plugins(ScreensPlugin::<ScreenMachine>::default()).init_resource::<ScreenMachine>();
    app.init_resource::<Log>().add_systems(OnEnter(ScreenId::Title), note("title"));
    assert_eq!(log::frame(&mut app), ["title"]);
}

#[machine(bevy, derive(Component))]
enum Turret {
    #[state(initial)]
    Aiming { angle: f32 },
}

impl TurretHooks for Aiming {}

#[test]
fn a_default_that_knows_no_state_says_what_to_write() {
    let mut app = App::new();
    log::keep_errors(&mut app);
    app.world_mut().spawn(TurretMachine::default());
    app.add_plugins(MachinePlugin::<TurretMachine>::default()).update();
    app.world_mut().spawn(TurretMachine::default());
    app.update();
    let errors = log::errors();
    assert_eq!(errors.len(), 2);
    assert!(errors.iter().all(|it| it.contains("write `TurretMachine::starting_at(..)`")));
}

#[test]
fn what_mem_take_leaves_is_no_error() {
    let mut app = App::new();
    app.add_plugins(MachinePlugin::<TurretMachine>::default());
    let turret = app.world_mut().spawn(TurretMachine::starting_at(Aiming { angle: 1.0 })).id();
    app.update();
    let taken = std::mem::take(&mut *app.world_mut().get_mut::<TurretMachine>(turret).unwrap());
    assert_eq!(taken.find::<Aiming>().unwrap().angle, 1.0);
    drop(taken);
    app.update();
    assert!(!app.world().get::<TurretMachine>(turret).unwrap().is_running());
}
