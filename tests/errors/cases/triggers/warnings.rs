//! rustc's warnings about a pattern, as a `match` would get them.

#![deny(unused_variables)]
#![allow(non_snake_case)]

use statemachine::machine;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Escape,
    Space,
}

mod keys {
    pub const JUMP: char = 'w';
}

mod constant_is_not_imported {
    use super::*;

    #[machine(key = event(key: char))]
    enum Guard {
        // The mistake:
        #[state(initial, on(key(JUMP), goto(Alert)))]
        Idle,
        Alert,
    }
}

mod constant_in_a_let {
    use super::*;

    #[machine(context(key: char))]
    enum Guard {
        // The mistake:
        #[state(initial, when(let JUMP = key, goto(Alert)))]
        Idle,
        Alert,
    }
}

fn main() {}
