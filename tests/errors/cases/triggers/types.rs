//! Patterns and parameters of the wrong type.

use statemachine::machine;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Escape,
    Space,
}

mod misspelt_variant {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, on(key(Key::Escpe), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod pattern_of_another_type {
    use super::*;

    #[machine(key = event(key: Key))]
    enum Guard {
        // The mistake:
        #[state(initial, on(key('w'), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod parameter_is_not_copy {
    use super::*;

    // The mistake:
    #[machine(say = event(words: String))]
    enum Guard {
        #[state(initial, on(say if words.is_empty(), goto(Alert)))]
        Idle,
        #[state(on(say, goto(Idle)))]
        Alert,
    }
}

fn main() {}
