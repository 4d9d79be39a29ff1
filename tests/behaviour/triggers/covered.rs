//! Triggers of a state that lies under another layer.

use statemachine::{AnyState, Status, machine};

use crate::log::{during, impl_for, ran};

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Nothing,
    When,
    Update,
    Leave,
}

#[machine(context(cause: Cause), clock = update, event(key: char), any(push(Toast)))]
enum Screen {
    #[state(initial, while_paused(update, event))]
    #[state(when(cause == Cause::When, push(Prompt)), when(cause == Cause::Leave, goto(Over)))]
    #[state(when(cause == Cause::When || cause == Cause::Leave, quit))]
    #[state(on(update if cause == Cause::Update, push(Prompt)))]
    #[state(on(update if cause == Cause::Update || self.elapsed > 9, goto(Over)))]
    #[state(on(event('p'), push(Prompt)), on(event('m'), push(Map)), timed)]
    Play,
    #[state(through(update), on(event('x'), pop))]
    Prompt,
    #[state(on(event('x'), pop))]
    Map,
    #[state(through)]
    Toast,
    Over,
}

impl_for!(ScreenHooks: Prompt, Map => {
    fn enter(&mut self, _: Cause) {
        ran(self, "enter");
    }

    fn exit(&mut self, _: Cause) {
        ran(self, "exit");
    }
});

fn ids(screen: &ScreenMachine) -> Vec<ScreenId> {
    screen.stack().map(Screen::id).collect()
}

fn under(key: char) -> ScreenMachine {
    let mut screen = ScreenMachine::starting_at(Play);
    screen.event(key, Cause::Nothing);
    screen
}

#[test]
fn a_push_in_an_update_is_taken_once_and_still_ends_its_list() {
    for cause in [Cause::When, Cause::Update] {
        let mut screen = ScreenMachine::starting_at(Play);
        screen.apply(AnyState::push(Toast), Cause::Nothing);
        assert_eq!(during(|| [(); 3].map(|()| screen.update(cause))), "Prompt.enter");
        assert_eq!(ids(&screen), [ScreenId::Play, ScreenId::Prompt, ScreenId::Toast]);
    }
}

#[test]
fn it_waits_under_another_cover() {
    for cause in [Cause::When, Cause::Update] {
        let mut screen = under('m');
        assert_eq!(screen.update(cause), Status::Stayed);
        assert_eq!(
            during(|| (screen.event('x', cause), screen.update(cause))),
            "Map.exit, Prompt.enter"
        );
    }
}

#[test]
fn a_push_in_an_event_replaces_the_cover() {
    let mut screen = under('m');
    assert_eq!(during(|| screen.event('p', Cause::Nothing)), "Map.exit, Prompt.enter");
}

#[test]
fn a_when_is_asked_through_a_cover_but_not_while_paused() {
    let statuses = ['p', 'm'].map(|key| under(key).update(Cause::Leave));
    assert_eq!(statuses, [Status::Changed, Status::Stayed]);
}

#[test]
fn an_on_is_asked_while_paused() {
    let mut screen = under('m');
    assert_eq!((1..99).find(|_| screen.update(Cause::Nothing) == Status::Changed), Some(10));
    assert_eq!(ids(&screen), [ScreenId::Over]);
}
