//! The text of diagrams. `docs/diagrams.md` shows how it is drawn.

#![expect(non_camel_case_types, reason = "some states are named like the diagrams' keywords")]

use statemachine::{Next, machine};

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
