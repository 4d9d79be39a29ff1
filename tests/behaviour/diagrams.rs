//! The text of diagrams. `docs/diagrams.md` shows how it is drawn.

#![expect(non_camel_case_types, reason = "some states are named like the diagrams' keywords")]

use statemachine::{Next, machine};

use crate::log::impl_for;

#[machine(output = u32, any(reset(end)))]
enum Awkward {
    #[state(initial, goto(state(Vec<(u8, &'static str)>)), quit)]
    end,
    #[state(children(node, Меню), push(r#type), goto(end, Меню))]
    state,
    #[state(goto(Меню))]
    node,
    Меню,
    #[state(pop, pop([u8; "\"|*_#&\\".len()]))]
    r#type,
}

impl AwkwardHooks for end {}
impl AwkwardHooks for state {}
impl AwkwardHooks for node {}
impl AwkwardHooks for Меню {}
impl AwkwardHooks for r#type {}

impl<T> From<(end, T)> for state {
    fn from(_: (end, T)) -> Self {
        Self
    }
}

impl<T> AwkwardReceive<T> for state {
    fn receive(&mut self, _: T) -> Next<Awkward, Self> {
        Next::stay()
    }
}

#[test]
fn mermaid_keeps_names_and_payloads_as_text() {
    assert_eq!(AwkwardMachine::GRAPH.mermaid().to_string(), include_str!("diagrams/awkward.mmd"));
}

#[test]
fn dot_keeps_names_and_payloads_as_text() {
    assert_eq!(AwkwardMachine::GRAPH.dot().to_string(), include_str!("diagrams/awkward.dot"));
}

#[expect(dead_code, reason = "its machine is only drawn")]
struct Board {
    hp: i32,
    name: String,
    seconds_since_the_player_was_last_seen: f32,
    stance: Option<SentryId>,
}

#[machine(
    context(b: &mut Board), update(dt: f32), clock = update.dt, key = event(key: char),
    any(when(b.hp <= 0, reset(Down))),
)]
enum Sentry {
    #[state(initial, children(Stand, Sit), history(b.stance), on(key('?'), push(Look)))]
    #[state(when(b.name == "direction LR", goto(Alert)))]
    #[state(when(b.name == "%% <b>a</b> ``*b*`` ¶ß \\|", goto(Alert)))]
    Calm,
    #[state(after(4.0, goto(Sit)))]
    Stand,
    Sit,
    #[state(on(key('!'), goto(Alert)), after(600.0, reset(Alert)), goto(Alert))]
    #[state(when(b.seconds_since_the_player_was_last_seen > 10.0 && b.hp > 2, goto(Calm)))]
    Alert,
    #[state(after(0.5, when(b.hp > 1, pop)), on(key, stay))]
    Look,
    Down,
}

impl SentryHooks for Alert {}

#[test]
fn mermaid_shows_triggers_history_and_all_loops_on_one_arrow() {
    assert_eq!(SentryMachine::GRAPH.mermaid().to_string(), include_str!("diagrams/sentry.mmd"));
}

#[test]
fn dot_shows_triggers_and_history_and_wraps_a_long_label() {
    assert_eq!(SentryMachine::GRAPH.dot().to_string(), include_str!("diagrams/sentry.dot"));
}

#[test]
fn a_pop_is_drawn_to_each_state_that_it_can_uncover() {
    // With more than eight states, a set of them takes two bytes.
    #[machine(unbounded)]
    enum Tour {
        #[state(initial, push(B, C, D, E, F, G, H), goto(I))]
        A,
        #[state(pop)]
        B,
        C,
        D,
        E,
        F,
        G,
        #[state(goto(J))]
        H,
        #[state(push(J))]
        I,
        #[state(push(J), pop)]
        J,
    }
    impl_for!(TourHooks: A, B, H, I, J => {});

    let diagram = TourMachine::GRAPH.mermaid().to_string();
    let pops: Vec<_> = diagram.lines().map(str::trim).filter(|it| it.contains("pop")).collect();
    let expected =
        ["s_B --> s_A: pop", "s_J --> s_A: pop", "s_J --> s_I: pop", "s_J --> s_J: push<br>or pop"];
    assert_eq!(pops, expected);
}
