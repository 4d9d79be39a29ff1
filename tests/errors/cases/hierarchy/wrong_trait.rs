//! A child of a lending parent that implements the machine's trait.

use statemachine::machine;

#[machine]
enum Player {
    #[state(initial, children(Chase), lend)]
    Combat { target: u32 },
    // The mistake:
    Chase,
}

impl PlayerHooks for Combat {}
impl PlayerHooks for Chase {}

fn main() {}
