//! The ring in rust-fsm.
//!
//! It is a bare table, so it has less to compile than the others: the caller stands in for the
//! hooks, from the states' discriminants. The macro sorts the states by name, hence the leading
//! zeros.

use super::{Implementation, State, for_each};

pub const IMPLEMENTATION: Implementation =
    Implementation { name: "rust-fsm", dependency: Some(("rust-fsm", r#""=0.8.0""#)), machine };

fn machine(states: &[State]) -> String {
    let edges = for_each(states, edges);
    format!(
        "rust_fsm::state_machine! {{
    #[derive(Clone, Copy)]
    ring(S0000)
{edges}}}

fn play(inputs: &[u32]) -> Hash {{
    let mut hash = Hash(0);
    let mut machine = ring::StateMachine::new();
    hash.mix(2 * *machine.state() as u32);
    for input in inputs {{
        let input = match input {{
            1 => ring::Input::Next,
            2 => ring::Input::Previous,
            3 => ring::Input::Opposite,
            _ => continue,
        }};
        hash.mix(2 * *machine.state() as u32 + 1);
        let _ = machine.consume(&input);
        hash.mix(2 * *machine.state() as u32);
    }}
    hash
}}
"
    )
}

fn edges(state: &State) -> String {
    let State { id, next, previous, opposite, .. } = state;
    format!(
        "
    S{id:04} => {{
        Next => S{next:04},
        Previous => S{previous:04},
        Opposite => S{opposite:04},
    }},
"
    )
}
