//! A manager that cannot be `Copy`.

use statemachine::machine;

mod with_a_stack {
    use super::*;

    // The mistake:
    #[machine(derive(Clone, Copy), key = event())]
    #[derive(Clone, Copy)]
    enum Screen {
        #[state(initial, on(key, push(Paused)))]
        Playing,
        #[state(on(key, pop))]
        Paused,
    }
}

fn main() {}
