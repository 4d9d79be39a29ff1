//! The ring in smlang, with an event for each input that takes an edge.

use super::{Implementation, State, for_each};
use crate::project::SMLANG;

pub const IMPLEMENTATION: Implementation =
    Implementation { name: "smlang", dependency: Some(("smlang", SMLANG)), machine };

fn machine(states: &[State]) -> String {
    let edges = for_each(states, edges);
    let hooks = for_each(states, hooks);
    format!(
        "smlang::statemachine! {{
    transitions: {{
{edges}    }}
}}

impl StateMachineContext for Hash {{{hooks}}}

fn play(inputs: &[u32]) -> Hash {{
    let mut hash = Hash(0);
    hash.on_entry_s0();
    let mut machine = StateMachine::new(hash);
    for input in inputs {{
        let _ = machine.process_event(match input {{
            1 => Events::Next,
            2 => Events::Previous,
            3 => Events::Opposite,
            _ => continue,
        }});
    }}
    Hash(machine.context().0)
}}
"
    )
}

fn edges(state: &State) -> String {
    let State { id, next, previous, opposite, .. } = state;
    let initial = if *id == 0 { "*" } else { "" };
    format!(
        "        {initial}S{id} + Next = S{next},
        S{id} + Previous = S{previous},
        S{id} + Opposite = S{opposite},
"
    )
}

fn hooks(state: &State) -> String {
    let State { id, enter, exit, .. } = state;
    format!(
        "
    fn on_entry_s{id}(&mut self) {{
        self.mix({enter});
    }}

    fn on_exit_s{id}(&mut self) {{
        self.mix({exit});
    }}
"
    )
}
