//! The ring in `statemachine`.

use super::{Implementation, State, for_each};
use crate::project::STATEMACHINE;

pub const IMPLEMENTATION: Implementation = Implementation {
    name: "statemachine",
    dependency: Some(("statemachine", STATEMACHINE)),
    machine,
};

fn machine(states: &[State]) -> String {
    program(&for_each(states, variant), &for_each(states, hooks))
}

pub fn program(variants: &str, hooks: &str) -> String {
    format!(
        "use statemachine::*;

#[machine(context(hash: &mut Hash), update(input: u32))]
enum Ring {{
{variants}}}
{hooks}
fn play(inputs: &[u32]) -> Hash {{
    let mut hash = Hash(0);
    let mut machine = RingMachine::start(S0, &mut hash);
    for &input in inputs {{
        machine.update(input, &mut hash);
    }}
    hash
}}
"
    )
}

fn variant(state: &State) -> String {
    let State { id, next, previous, opposite, .. } = state;
    let initial = if *id == 0 { "initial, " } else { "" };
    format!("    #[state({initial}goto(S{next}, S{previous}, S{opposite}))]\n    S{id},\n")
}

fn hooks(state: &State) -> String {
    let State { id, next, previous, opposite, .. } = state;
    let enter_and_exit = enter_and_exit(state);
    format!(
        "
impl RingHooks for S{id} {{
    fn update(&mut self, input: u32, _: &mut Hash) -> Next<Ring, Self> {{
        match input {{
            1 => Next::goto(S{next}),
            2 => Next::goto(S{previous}),
            3 => Next::goto(S{opposite}),
            _ => Next::stay(),
        }}
    }}

{enter_and_exit}}}
"
    )
}

pub fn enter_and_exit(State { enter, exit, .. }: &State) -> String {
    format!(
        "    fn enter(&mut self, hash: &mut Hash) {{
        hash.mix({enter});
    }}

    fn exit(&mut self, hash: &mut Hash) {{
        hash.mix({exit});
    }}
"
    )
}
