//! `on_change = path`.

use statemachine::{Change, Next, Step, machine};

use crate::log::impl_for;

type Seen = (u32, Step, Option<ScreenId>, Option<ScreenId>);

#[derive(Default)]
struct History(Vec<Seen>);

impl History {
    fn record(change: Change<ScreenId>, frame: u32, history: &mut Self) {
        history.0.push((frame, change.step, change.from, change.to));
    }
}

#[machine(context(frame: u32, history: &mut History), on_change = History::record)]
enum Screen {
    #[state(initial, push(Dialog), goto(Over))]
    Play,
    #[state(pop(bool))]
    Dialog,
    Over,
}

impl_for!(ScreenHooks: Play, Dialog => {});

impl ScreenReceive<bool> for Play {
    fn receive(&mut self, give_up: bool, _: u32, _: &mut History) -> Next<Screen, Self> {
        if give_up { Next::goto(Over) } else { Next::stay() }
    }
}

#[test]
fn sees_every_step_with_the_context_of_its_call() {
    let history = &mut History::default();
    let mut game = ScreenMachine::start(Play, 0, history);
    game.apply(Next::<Screen, Play>::push(Dialog), 1, history);
    game.apply(Next::<Screen, Dialog>::pop_with(true), 2, history);
    game.stop(3, history);

    let [play, dialog, over] = [ScreenId::Play, ScreenId::Dialog, ScreenId::Over].map(Some);
    let expected = [
        (0, Step::Start, None, play),
        (1, Step::Push, play, dialog),
        (2, Step::Pop, dialog, play),
        (2, Step::Goto, play, over),
        (3, Step::Stop, over, None),
    ];
    assert_eq!(history.0, expected);
}

#[test]
fn sees_nothing_when_no_step_is_taken() {
    let mut game = ScreenMachine::from_stack([Play.into()]).unwrap();
    let history = &mut History::default();
    game.update(0, history);
    game.apply(Next::<Screen, Dialog>::pop_with(true), 0, history);
    assert_eq!(history.0, []);
}
