//! The hooks of each step, when the top state takes it.

use statemachine::{Next, Status, machine};

use crate::log::{changed, during, impl_for, log, log_lifecycle, ran};

#[machine(on_change = changed)]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    #[state(initial, goto(Playing, Over(bool)), push(Paused))]
    Playing {
        score: u32,
    },
    #[state(pop, pop(u32), reset(Menu), quit)]
    Paused,
    Over {
        score: u32,
        won: bool,
    },
}

impl_for!(ScreenHooks: Playing, Paused, Over => {
    log_lifecycle!();

    fn update(&mut self) -> Next<Screen, Self> {
        ran(self, "update");
        Next::stay()
    }
});

impl ScreenHooks for Menu {
    log_lifecycle!();

    fn update(&mut self) -> Next<Screen, Self> {
        ran(self, "update");
        Next::goto(Playing { score: 0 })
    }
}

impl ScreenReceive<u32> for Playing {
    fn receive(&mut self, bonus: u32) -> Next<Screen, Self> {
        ran(self, "receive");
        self.score += bonus;
        Next::stay()
    }
}

impl From<Playing> for Over {
    fn from(playing: Playing) -> Self {
        Self::from((playing, false))
    }
}

impl From<(Playing, bool)> for Over {
    fn from((Playing { score }, won): (Playing, bool)) -> Self {
        log("convert");
        Self { score, won }
    }
}

type FromPlaying = Next<Screen, Playing>;
type FromPaused = Next<Screen, Paused>;

fn playing() -> ScreenMachine {
    ScreenMachine::start(Playing { score: 7 })
}

fn paused() -> ScreenMachine {
    let mut game = playing();
    game.apply(FromPlaying::push(Paused));
    game
}

#[test]
fn start_enters() {
    assert_eq!(during(|| ScreenMachine::start(Menu)), "Menu.enter, start(>Menu)");
}

#[test]
fn goto_is_complete_within_the_call_and_the_new_state_updates_in_the_next() {
    let mut game = ScreenMachine::start(Menu);
    assert_eq!(
        during(|| assert_eq!(game.update(), Status::Changed)),
        "Menu.update, Menu.exit, Playing.enter, goto(Menu>Playing)"
    );
    assert_eq!(during(|| assert_eq!(game.update(), Status::Stayed)), "Playing.update");
}

#[test]
fn goto_to_itself_exits_and_enters_with_the_new_data() {
    let mut game = playing();
    assert_eq!(
        during(|| game.apply(FromPlaying::goto(Playing { score: 1 }))),
        "Playing.exit, Playing.enter, goto(Playing>Playing)"
    );
    assert_eq!(game.find::<Playing>().unwrap().score, 1);
}

#[test]
fn goto_into_converts_between_exit_and_enter() {
    let mut game = playing();
    assert_eq!(
        during(|| game.apply(FromPlaying::goto_into::<Over>())),
        "Playing.exit, convert, Over.enter, goto(Playing>Over)"
    );
    assert!(matches!(game.find(), Some(Over { score: 7, won: false })));
}

#[test]
fn goto_with_converts_the_old_state_and_the_payload() {
    let mut game = playing();
    assert_eq!(
        during(|| game.apply(FromPlaying::goto_with::<Over>(true))),
        "Playing.exit, convert, Over.enter, goto(Playing>Over)"
    );
    assert!(matches!(game.find(), Some(Over { score: 7, won: true })));
}

#[test]
fn push_pauses_and_enters() {
    let mut game = playing();
    assert_eq!(
        during(|| game.apply(FromPlaying::push(Paused))),
        "Playing.pause, Paused.enter, push(Playing>Paused)"
    );
}

#[test]
fn pop_reports_the_change_before_it_resumes() {
    let mut game = paused();
    assert_eq!(
        during(|| game.apply(FromPaused::pop())),
        "Paused.exit, pop(Paused>Playing), Playing.resume"
    );
}

#[test]
fn pop_with_delivers_before_it_resumes() {
    let mut game = paused();
    assert_eq!(
        during(|| assert_eq!(game.apply(FromPaused::pop_with(3)), Status::Changed)),
        "Paused.exit, pop(Paused>Playing), Playing.receive, Playing.resume"
    );
    assert_eq!(game.find::<Playing>().unwrap().score, 10);
}

#[test]
fn reset_exits_everything_without_resuming() {
    let mut game = paused();
    assert_eq!(
        during(|| game.apply(FromPaused::reset(Menu))),
        "Paused.exit, Playing.exit, Menu.enter, reset(Paused>Menu)"
    );
    assert_eq!(game.depth(), 1);
}

#[test]
fn quit_exits_everything_without_resuming() {
    let mut game = paused();
    assert_eq!(
        during(|| assert_eq!(game.apply(FromPaused::quit()), Status::Quit(()))),
        "Paused.exit, Playing.exit, quit(Paused>)"
    );
}

#[test]
fn stop_exits_everything_once() {
    let mut game = paused();
    assert_eq!(during(|| game.stop()), "Paused.exit, Playing.exit, stop(Paused>)");
    assert_eq!(during(|| game.stop()), "");
}

#[test]
fn a_stopped_machine_runs_no_hook() {
    let mut game = playing();
    game.stop();
    assert_eq!(during(|| assert_eq!(game.update(), Status::Stopped)), "");
}
