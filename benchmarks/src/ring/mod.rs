//! Ring: what a machine with many states costs to compile.
//!
//! A generated program has `N` states without data, numbered from 0, where it starts. In state `i`
//! the input 1 goes to `i + 1`, 2 goes to `i - 1` and 3 goes to `i + N / 2`, all modulo `N`; any
//! other input stays. Entering state `i` mixes `2 * i` into a hash, and leaving it `2 * i + 1`.
//!
//! The program feeds its machine 1, 0, 3, 1, 2, 1 a thousand times over, hidden from the optimiser,
//! and prints the hash as its checksum.

mod hand_trait;
mod rust_fsm;
mod smlang;
mod statemachine;
mod statig;
mod triggers;

use anyhow::Result;
use workloads::Hash;

use crate::project::Project;

const INPUTS: [u32; 6] = [1, 0, 3, 1, 2, 1];
const LAPS: usize = 1_000;

pub struct Implementation {
    pub name: &'static str,
    /// The library's package, and how a manifest asks for it.
    pub dependency: Option<(&'static str, &'static str)>,
    /// Writes the machine, and a `fn play(inputs: &[u32]) -> Hash` that runs it.
    machine: fn(&[State]) -> String,
}

impl Implementation {
    pub fn project(&self, states: usize) -> Result<Project> {
        let name = self.name;
        let dependency = self.dependency.map(|(package, source)| format!("{package} = {source}"));
        let source = source(self, states);
        Project::new(format!("ring-{name}-{states}"), source, &dependency.unwrap_or_default())
    }
}

/// The baseline comes first.
pub const IMPLEMENTATIONS: &[&Implementation] = &[
    &hand_trait::IMPLEMENTATION,
    &statig::IMPLEMENTATION,
    &smlang::IMPLEMENTATION,
    &rust_fsm::IMPLEMENTATION,
    &statemachine::IMPLEMENTATION,
    &triggers::IMPLEMENTATION,
];

struct State {
    id: usize,
    next: usize,
    previous: usize,
    opposite: usize,
    enter: u32,
    exit: u32,
}

/// What every ring of `count` states must print.
pub fn checksum(count: usize) -> u32 {
    let states = states(count);
    let mut state = &states[0];
    let mut hash = Hash::default();
    hash.mix(state.enter);
    for input in INPUTS.repeat(LAPS) {
        let target = match input {
            1 => state.next,
            2 => state.previous,
            3 => state.opposite,
            _ => continue,
        };
        hash.mix(state.exit);
        state = &states[target];
        hash.mix(state.enter);
    }
    hash.0
}

fn states(count: usize) -> Vec<State> {
    let state = |id| State {
        id,
        next: (id + 1) % count,
        previous: (id + count - 1) % count,
        opposite: (id + count / 2) % count,
        enter: 2 * id as u32,
        exit: 2 * id as u32 + 1,
    };
    (0..count).map(state).collect()
}

fn source(implementation: &Implementation, count: usize) -> String {
    let machine = (implementation.machine)(&states(count));
    format!(
        r#"{machine}
struct Hash(u32);

impl Hash {{
    fn mix(&mut self, value: u32) {{
        self.0 = self.0.wrapping_mul(31).wrapping_add(value);
    }}
}}

fn main() {{
    let inputs = std::hint::black_box({INPUTS:?}.repeat({LAPS}));
    println!("{{}}", play(&inputs).0);
}}
"#
    )
}

fn for_each(states: &[State], text: impl Fn(&State) -> String) -> String {
    states.iter().map(text).collect()
}
