//! When states and payloads are dropped.

use std::panic::{AssertUnwindSafe, catch_unwind};

use statemachine::{Next, machine};

use crate::log::{during, impl_for, log, log_lifecycle};

struct Guard(&'static str);

impl Drop for Guard {
    fn drop(&mut self) {
        log(format!("drop {}", self.0));
    }
}

#[machine]
enum Screen {
    #[state(initial, goto(Play), push(Pause))]
    Play {
        _guard: Guard,
    },
    #[state(push(Dialog), goto(Summary))]
    Pause {
        guard: Guard,
    },
    #[state(pop(Guard), reset(Play))]
    Dialog {
        _guard: Guard,
    },
    Summary {
        guard: Guard,
    },
}

impl_for!(ScreenHooks: Play, Pause, Summary => { log_lifecycle!(enter, exit); });

impl ScreenHooks for Dialog {
    log_lifecycle!(enter, exit);

    fn update(&mut self) -> Next<Screen, Self> {
        panic!("a bug in a hook");
    }
}

impl ScreenReceive<Guard> for Pause {
    fn receive(&mut self, answer: Guard) -> Next<Screen, Self> {
        log(format!("receive {}", answer.0));
        self.guard = answer;
        Next::stay()
    }
}

impl From<Pause> for Summary {
    fn from(Pause { guard }: Pause) -> Self {
        Self { guard }
    }
}

fn play(name: &'static str) -> Play {
    Play { _guard: Guard(name) }
}

fn three_layers() -> ScreenMachine {
    let pause = Pause { guard: Guard("pause") };
    let dialog = Dialog { _guard: Guard("dialog") };
    ScreenMachine::from_stack([play("play").into(), pause.into(), dialog.into()]).unwrap()
}

#[test]
fn the_old_state_is_gone_before_the_new_one_enters() {
    let mut game = ScreenMachine::start(play("old"));
    assert_eq!(
        during(|| game.apply(Next::<Screen, Play>::goto(play("new")))),
        "Play.exit, drop old, Play.enter"
    );
}

#[test]
fn a_popped_state_is_gone_before_its_value_arrives() {
    let mut game = three_layers();
    assert_eq!(
        during(|| game.apply(Next::<Screen, Dialog>::pop_with(Guard("answer")))),
        "Dialog.exit, drop dialog, receive answer, drop pause"
    );
}

#[test]
fn each_state_of_a_cleared_stack_drops_after_its_exit() {
    let mut game = three_layers();
    assert_eq!(
        during(|| game.apply(Next::<Screen, Dialog>::reset(play("new")))),
        "Dialog.exit, drop dialog, Pause.exit, drop pause, Play.exit, drop play, Play.enter"
    );
}

#[test]
fn converted_data_moves_across() {
    let mut game = three_layers();
    assert_eq!(
        during(|| game.apply(Next::<Screen, Pause>::goto_into::<Summary>())),
        "Dialog.exit, drop dialog, Pause.exit, Summary.enter"
    );
    assert_eq!(game.find::<Summary>().unwrap().guard.0, "pause");
}

#[test]
fn a_refused_edge_drops_what_it_carries() {
    let mut game = ScreenMachine::start(play("old"));
    assert_eq!(during(|| game.apply(Next::<Screen, Dialog>::reset(play("new")))), "drop new");
}

#[test]
fn dropping_a_machine_runs_no_hook_and_drops_the_top_first() {
    assert_eq!(during(|| drop(three_layers())), "drop dialog, drop pause, drop play");
}

#[test]
fn a_hook_that_panics_loses_no_state() {
    let mut game = three_layers();
    let update = AssertUnwindSafe(|| game.update());
    assert_eq!(during(|| catch_unwind(update).unwrap_err()), "");
    assert_eq!(game.depth(), 3);
}
