//! A paused state takes an edge: from `receive`, by `through`, or by `apply`.

use statemachine::{Next, Status, machine};

use crate::log::{changed, during, impl_for, log_lifecycle, ran};

#[machine(update(time_is_up: bool), on_change = changed)]
enum Screen {
    #[state(initial, push(Pause), goto(Over), quit)]
    Play,
    #[state(through(update), push(Confirm, Help), pop, pop(Leave), goto(Help), reset(Over))]
    Pause,
    #[state(through(update), pop(Answer))]
    Confirm,
    #[state(pop)]
    Help,
    Over,
}

enum Answer {
    Leave(Leave),
    Explain,
}

enum Leave {
    Level,
    Game,
}

impl_for!(ScreenHooks: Pause, Confirm, Help, Over => { log_lifecycle!(); });

impl ScreenHooks for Play {
    log_lifecycle!();

    fn update(&mut self, time_is_up: bool) -> Next<Screen, Self> {
        if time_is_up { Next::goto(Over) } else { Next::stay() }
    }
}

impl ScreenReceive<Answer> for Pause {
    fn receive(&mut self, answer: Answer) -> Next<Screen, Self> {
        ran(self, "receive");
        match answer {
            Answer::Leave(leave) => Next::pop_with(leave),
            Answer::Explain => Next::push(Help),
        }
    }
}

impl ScreenReceive<Leave> for Play {
    fn receive(&mut self, leave: Leave) -> Next<Screen, Self> {
        ran(self, "receive");
        match leave {
            Leave::Level => Next::goto(Over),
            Leave::Game => Next::quit(),
        }
    }
}

fn confirming() -> ScreenMachine {
    ScreenMachine::from_stack([Play.into(), Pause.into(), Confirm.into()]).unwrap()
}

fn answer(answer: Answer) -> Next<Screen, Confirm> {
    Next::pop_with(answer)
}

#[test]
fn an_answer_unwinds_several_layers_and_none_resumes() {
    assert_eq!(
        during(|| confirming().apply(answer(Answer::Leave(Leave::Level)))),
        "Confirm.exit, pop(Confirm>Pause), Pause.receive, Pause.exit, pop(Pause>Play), \
         Play.receive, Play.exit, Over.enter, goto(Play>Over)"
    );
}

#[test]
fn a_quit_at_the_end_of_a_chain_is_the_status_of_the_call() {
    let status = confirming().apply(answer(Answer::Leave(Leave::Game)));
    assert_eq!(status, Status::Quit(()));
}

#[test]
fn a_push_from_receive_neither_resumes_nor_pauses_again() {
    assert_eq!(
        during(|| confirming().apply(answer(Answer::Explain))),
        "Confirm.exit, pop(Confirm>Pause), Pause.receive, Help.enter, push(Pause>Help)"
    );
}

#[test]
fn a_goto_by_through_exits_the_layers_above_first() {
    assert_eq!(
        during(|| confirming().update(true)),
        "Confirm.exit, Pause.exit, Play.exit, Over.enter, goto(Play>Over)"
    );
}

#[test]
fn a_goto_in_the_middle_leaves_the_layers_below_paused() {
    assert_eq!(
        during(|| confirming().apply(Next::<Screen, Pause>::goto(Help))),
        "Confirm.exit, Pause.exit, Help.enter, goto(Pause>Help)"
    );
}

#[test]
fn a_push_replaces_the_layers_above() {
    assert_eq!(
        during(|| confirming().apply(Next::<Screen, Play>::push(Pause))),
        "Confirm.exit, Pause.exit, Pause.enter, push(Play>Pause)"
    );
}

#[test]
fn a_pop_resumes_only_the_layer_that_it_uncovers() {
    assert_eq!(
        during(|| confirming().apply(Next::<Screen, Pause>::pop())),
        "Confirm.exit, Pause.exit, pop(Pause>Play), Play.resume"
    );
}

#[test]
fn a_reset_names_the_layer_that_acted() {
    assert_eq!(
        during(|| confirming().apply(Next::<Screen, Pause>::reset(Over))),
        "Confirm.exit, Pause.exit, Play.exit, Over.enter, reset(Pause>Over)"
    );
}
