//! A slip in a pattern that stops rustc before it checks any types.

use statemachine::machine;

mod sum_as_pattern {
    use super::*;

    #[machine(hit = event(damage: u32))]
    enum Guard {
        // The mistake:
        #[state(initial, on(hit(10 + 10), goto(Alert)))]
        Idle,
        Alert,
    }
}

fn main() {}
