//! The ring by hand: a struct per state, and an enum that forwards to their trait.

use super::{Implementation, State, for_each};

pub const IMPLEMENTATION: Implementation =
    Implementation { name: "hand-trait", dependency: None, machine };

fn machine(states: &[State]) -> String {
    let variants = for_each(states, |State { id, .. }| format!("    S{id}(S{id}),\n"));
    let forward = |call| {
        for_each(states, |State { id, .. }| {
            format!("            Self::S{id}(state) => state.{call},\n")
        })
    };
    let update = forward("update(input, hash)");
    let enter = forward("enter(hash)");
    let exit = forward("exit(hash)");
    let hooks = for_each(states, hooks);
    format!(
        "trait Hooks {{
    fn update(&mut self, input: u32, hash: &mut Hash) -> Option<Ring>;
    fn enter(&mut self, hash: &mut Hash);
    fn exit(&mut self, hash: &mut Hash);
}}

enum Ring {{
{variants}}}

impl Ring {{
    fn update(&mut self, input: u32, hash: &mut Hash) {{
        let next = match self {{
{update}        }};
        if let Some(next) = next {{
            self.exit(hash);
            *self = next;
            self.enter(hash);
        }}
    }}

    fn enter(&mut self, hash: &mut Hash) {{
        match self {{
{enter}        }}
    }}

    fn exit(&mut self, hash: &mut Hash) {{
        match self {{
{exit}        }}
    }}
}}
{hooks}
fn play(inputs: &[u32]) -> Hash {{
    let mut hash = Hash(0);
    let mut machine = Ring::S0(S0);
    machine.enter(&mut hash);
    for &input in inputs {{
        machine.update(input, &mut hash);
    }}
    hash
}}
"
    )
}

fn hooks(state: &State) -> String {
    let State { id, next, previous, opposite, enter, exit } = state;
    format!(
        "
struct S{id};

impl Hooks for S{id} {{
    fn update(&mut self, input: u32, _: &mut Hash) -> Option<Ring> {{
        match input {{
            1 => Some(Ring::S{next}(S{next})),
            2 => Some(Ring::S{previous}(S{previous})),
            3 => Some(Ring::S{opposite}(S{opposite})),
            _ => None,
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
