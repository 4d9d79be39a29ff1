use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::{ApplyStep, Entered, Exited, InState, MachinePlugin, report_steps};

use crate::guard::{self, Chase, Guard, Patrol};
use crate::log::{self, Log};

#[machine(bevy, derive(Component))]
enum Fuse {
    #[state(initial, goto(Burnt))]
    Lit,
    Burnt,
}

struct Bang;

impl FuseHooks for Lit {
    fn update(&mut self) -> Next<Fuse, Self> {
        Next::goto(Burnt)
    }
}

impl FuseHooks for Burnt {
    fn enter(&mut self) {
        panic_any(Bang);
    }
}

fn assert_bang(app: &mut App) {
    let fuse = app.world_mut().spawn(FuseMachine::start(Lit)).id();
    app.update();
    let mut fuse = app.world_mut().get_mut::<FuseMachine>(fuse).unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| fuse.update())).unwrap_err();
    assert!(panic.is::<Bang>());
    assert!(!fuse.is_running());
}

#[test]
fn a_panic_in_a_step_reaches_the_caller_whether_or_not_anything_listens() {
    let mut app = App::new();
    app.add_plugins(MachinePlugin::<FuseMachine>::default());
    assert_bang(&mut app);

    app.add_observer(|_: On<Entered<Burnt>>| {});
    assert_bang(&mut app);
}

#[test]
fn a_panic_in_an_observer_loses_no_other_event() {
    let mut app = guard::app(guard::plugin());
    log::keep_errors(&mut app);
    app.add_observer(|_: On<Exited<Patrol>>| -> Result { panic!("a slip") });
    app.add_observer(|_: On<Entered<Chase>>, mut log: ResMut<Log>| log.note("chase"));
    for _ in 0..2 {
        for guard in [(); 3].map(|()| guard::spawn(&mut app)) {
            guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
        }
        assert_eq!(log::frame(&mut app), ["chase"; 3]);
        assert_eq!(log::errors().len(), 3);
    }
}

#[test]
fn reports_go_on_after_a_panic_that_the_caller_catches() {
    let mut app = guard::app(guard::plugin());
    app.add_observer(|_: On<Exited<Patrol>>| -> Result { panic!("a slip") });
    app.add_observer(|_: On<Entered<Chase>>, mut log: ResMut<Log>| log.note("chase"));
    let guard = guard::spawn(&mut app);
    guard::apply(&mut app, guard, Next::<Guard, Patrol>::goto(Chase));
    catch_unwind(AssertUnwindSafe(|| report_steps(app.world_mut()))).unwrap_err();
    assert_eq!(log::frame(&mut app), ["chase"]);
}

#[test]
fn a_machine_that_a_panic_has_ended_loses_its_markers() {
    let mut app = App::new();
    app.add_plugins(MachinePlugin::<FuseMachine>::default().filter::<InState<Lit>>());
    app.init_resource::<Log>().add_observer(|_: On<Exited<Burnt>>, mut log: ResMut<Log>| {
        log.note("burnt out");
    });
    log::keep_errors(&mut app);
    let fuse = app.world_mut().spawn(FuseMachine::starting_at(Lit)).id();
    app.update();
    app.world_mut().commands().entity(fuse).apply_step(Next::<Fuse, Lit>::goto(Burnt));
    app.world_mut().flush();
    assert_eq!(log::frame(&mut app), ["burnt out"]);
    assert_eq!(log::errors().len(), 1);
    assert!(!app.world().entity(fuse).contains::<InState<Lit>>());
}
