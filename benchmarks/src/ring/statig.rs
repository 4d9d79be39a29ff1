//! The ring in statig, with the hash as its shared storage.

use super::{Implementation, State, for_each};
use crate::project::STATIG;

pub const IMPLEMENTATION: Implementation =
    Implementation { name: "statig", dependency: Some(("statig", STATIG)), machine };

fn machine(states: &[State]) -> String {
    let hooks = for_each(states, hooks);
    format!(
        r#"use statig::prelude::*;

#[state_machine(initial = "State::s0()")]
impl Hash {{{hooks}}}

fn play(inputs: &[u32]) -> Hash {{
    let mut machine = Hash(0).uninitialized_state_machine().init();
    for input in inputs {{
        machine.handle(input);
    }}
    Hash(machine.0)
}}
"#
    )
}

fn hooks(state: &State) -> String {
    let State { id, next, previous, opposite, enter, exit } = state;
    format!(
        r#"
    #[state(entry_action = "enter_s{id}", exit_action = "exit_s{id}")]
    fn s{id}(event: &u32) -> Outcome<State> {{
        match *event {{
            1 => Transition(State::s{next}()),
            2 => Transition(State::s{previous}()),
            3 => Transition(State::s{opposite}()),
            _ => Handled,
        }}
    }}

    #[action]
    fn enter_s{id}(&mut self) {{
        self.mix({enter});
    }}

    #[action]
    fn exit_s{id}(&mut self) {{
        self.mix({exit});
    }}
"#
    )
}
