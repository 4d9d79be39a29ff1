//! An overlay's states are its own.

use statemachine::{AnyState, machine};

mod goes_to_a_screen {
    use super::*;

    #[machine(any(push(NoPad)))]
    enum Screen {
        #[state(initial)]
        Menu,
        // The mistake:
        #[state(goto(Menu))]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}
}

mod pushed_by_a_state {
    use super::*;

    // The mistake:
    #[machine(any(push(NoPad)))]
    enum Screen {
        #[state(initial, push(NoPad))]
        Menu,
        #[state(pop)]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}
}

mod pushes_itself {
    use super::*;

    // The mistake:
    #[machine(any(push(NoPad)))]
    enum Screen {
        #[state(initial)]
        Menu,
        #[state(pop, push(NoPad))]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}
}

mod gone_to {
    use super::*;

    #[machine(any(push(NoPad)))]
    enum Screen {
        #[state(initial, goto(NoPad))]
        Menu,
        // The mistake:
        #[state(pop)]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}
}

mod pops_a_value {
    use super::*;

    #[machine(any(push(NoPad)))]
    enum Screen {
        #[state(initial)]
        Menu,
        // The mistake:
        #[state(pop(u8))]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}
}

mod outside_any {
    use super::*;

    // The mistake:
    #[machine(push(NoPad))]
    enum Screen {
        #[state(initial)]
        Menu,
        #[state(pop)]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}
}

mod undeclared {
    use super::*;

    #[machine(any(push(NoPad)))]
    enum Screen {
        #[state(initial)]
        Menu,
        #[state(pop)]
        NoPad,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for NoPad {}

    fn open(game: &mut ScreenMachine) {
        // The mistake:
        game.apply(AnyState::push(Menu));
    }
}

mod child_of_a_screen {
    use super::*;

    // The mistake:
    #[machine(any(push(Map)))]
    enum Screen {
        #[state(initial, children(Walking, Map))]
        Playing { level: u32 },
        Walking,
        #[state(pop)]
        Map,
    }

    impl ScreenHooks for Playing {}
    impl ScreenHooks for Walking {}
    impl ScreenHooks for Map {}
}

fn main() {}
