//! A `pop` that can meet the bottom of the stack.

use statemachine::machine;

mod after_a_goto {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(goto(Paused))]
        Playing,
        // The mistake:
        #[state(pop, goto(Options))]
        Paused,
        #[state(pop)]
        Options,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for Playing {}
    impl ScreenHooks for Paused {}
    impl ScreenHooks for Options {}
}

mod after_a_reset {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, push(Paused))]
        Playing,
        // The mistake:
        #[state(pop, reset(Paused))]
        Paused,
    }

    impl ScreenHooks for Playing {}
    impl ScreenHooks for Paused {}
}

mod at_the_start {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, pop)]
        Paused,
    }

    impl ScreenHooks for Paused {}
}

fn main() {}
