//! The ring in `statemachine`.

use super::{Implementation, State, for_each};
use crate::project::STATEMACHINE;

pub const IMPLEMENTATION: Implementation =
    Implementation { name: "statemachine", dependency: Some(STATEMACHINE), machine };

fn machine(states: &[State]) -> String {
    let variants = for_each(states, variant);
    let hooks = for_each(states, hooks);
    format!(
        "use statemachine::{{Next, machine}};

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
    let State { id, next, previous, opposite, enter, exit } = state;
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

    fn enter(&mut self, hash: &mut Hash) {{
        hash.mix({enter});
    }}

    fn exit(&mut self, hash: &mut Hash) {{
        hash.mix({exit});
    }}
}}
"
    )
}
