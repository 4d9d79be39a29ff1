//! `output = T`, and `Status`.

use statemachine::{AnyState, Next, Status, machine};

/// Neither `Clone` nor `Default`.
#[derive(Debug, PartialEq)]
struct Winner(String);

#[machine(output = Winner, any(quit))]
enum Match {
    #[state(initial, quit)]
    Final { leader: String },
}

impl MatchHooks for Final {
    fn update(&mut self) -> Next<Match, Self> {
        Next::quit_with(Winner(std::mem::take(&mut self.leader)))
    }
}

fn led_by_red() -> MatchMachine {
    MatchMachine::start(Final { leader: "red".into() })
}

#[test]
fn the_output_is_handed_over_once() {
    let mut game = led_by_red();
    assert_eq!(game.update(), Status::Quit(Winner("red".into())));
    assert_eq!(game.update(), Status::Stopped);
}

#[test]
fn an_any_edge_carries_the_output() {
    let status = led_by_red().apply(AnyState::quit_with(Winner("blue".into())));
    assert_eq!(status, Status::Quit(Winner("blue".into())));
}

#[test]
fn only_quit_and_stopped_are_not_running() {
    let running = [Status::<()>::Stayed, Status::Changed, Status::Unhandled, Status::Refused];
    assert!(running.iter().all(Status::is_running));
    assert!(!Status::Quit(()).is_running());
    assert!(!Status::<()>::Stopped.is_running());
}
