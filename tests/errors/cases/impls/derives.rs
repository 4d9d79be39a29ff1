//! A derive for the manager that the enum lacks.

use statemachine::machine;

mod debug {
    use super::*;

    // The mistake:
    #[machine(derive(Debug))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}
}

mod serialize {
    use super::*;

    // The mistake:
    #[machine(derive(serde::Serialize))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}
}

fn main() {}
