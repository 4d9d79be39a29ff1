use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statemachine::{Next, machine};
use statemachine_bevy::{Entered, MachinePlugin};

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
