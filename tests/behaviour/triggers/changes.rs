//! Each trigger's edge in `GRAPH`, and how `Change` names the one that was taken.

use statemachine::graph::TriggerKind;
use statemachine::{AnyState, Change, Next, machine};

#[derive(Default)]
struct Stage {
    is_ready: bool,
    last: Option<Change<IntroId>>,
}

#[machine(
    context(stage: &mut Stage), clock = update, key = event(key: char), on_change = note,
    any(on(key('t'), reset(Title))),
)]
enum Intro {
    #[state(initial, when(stage.is_ready, goto(Title)), on(key('a' | 'b'), goto(Title)))]
    #[state(after(1, goto(Title)))]
    Splash,
    #[state(initial, after(9, goto(Title)), goto(Title))]
    Logo,
    Title,
}

fn note(change: Change<IntroId>, stage: &mut Stage) {
    stage.last = Some(change);
}

crate::log::impl_for!(IntroHooks: Splash, Logo => {
    fn key(&mut self, key: char, _: &mut Stage) -> Next<Intro, Self> {
        if key == ' ' { Next::goto(Title) } else { Next::pass() }
    }
});

/// The label of the edge that `call` takes, its cause, and whether a trigger took it.
fn taken<T>(
    mut intro: IntroMachine,
    call: impl FnOnce(&mut IntroMachine, &mut Stage) -> T,
) -> (String, &'static str, bool) {
    let stage = &mut Stage::default();
    call(&mut intro, stage);
    let change = stage.last.unwrap();
    let edge = IntroMachine::GRAPH.edges()[change.edge.unwrap()];
    assert_eq!((edge.from(), edge.step()), (change.by.map(|by| by as usize), change.step));
    let label = edge.trigger().map_or("plain".into(), |trigger| trigger.to_string());
    (label, change.cause, change.triggered)
}

fn splash() -> IntroMachine {
    IntroMachine::starting_at(Splash)
}

#[test]
fn each_trigger_has_an_edge_with_its_kind_and_text() {
    let edges = IntroMachine::GRAPH.edges().iter();
    let of_splash = edges.filter(|edge| edge.from() == Some(IntroId::Splash as usize));
    let triggers: Vec<_> =
        of_splash.map(|edge| edge.trigger().map(|it| (it.kind(), it.text())).unwrap()).collect();
    let (when, on) = ((TriggerKind::When, "stage.is_ready"), (TriggerKind::On, "key('a' | 'b')"));
    assert_eq!(triggers, [when, on, (TriggerKind::After, "1")]);
}

#[test]
fn a_trigger_names_its_own_edge() {
    let ready = taken(splash(), |intro, stage| {
        stage.is_ready = true;
        intro.update(stage)
    });
    assert_eq!(ready, ("when stage.is_ready".into(), "when", true));
    assert_eq!(taken(splash(), IntroMachine::update), ("after 1".into(), "after", true));
    for (key, label) in [('b', "on key('a' | 'b')"), ('t', "on key('t')")] {
        assert_eq!(taken(splash(), |it, stage| it.key(key, stage)), (label.into(), "key", true));
    }
}

#[test]
fn a_hook_names_the_plain_edge_or_else_the_first_triggers() {
    let skip = |intro| taken(intro, |intro, stage| intro.key(' ', stage));
    assert_eq!(skip(IntroMachine::starting_at(Logo)), ("plain".into(), "key", false));
    assert_eq!(skip(splash()), ("when stage.is_ready".into(), "key", false));
}

#[test]
fn apply_can_take_the_edge_of_a_trigger_in_any() {
    let reset = taken(splash(), |intro, stage| intro.apply(AnyState::reset(Title), stage));
    assert_eq!(reset, ("on key('t')".into(), "apply", false));
}
