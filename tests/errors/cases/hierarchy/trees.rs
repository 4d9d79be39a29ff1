//! `children(..)` lists that do not make a tree.

use statemachine::machine;

mod two_parents {
    use super::*;

    #[machine]
    enum Player {
        #[state(initial, children(Idle), goto(Swimming))]
        Grounded,
        // The mistake:
        #[state(children(Idle))]
        Swimming,
        Idle,
    }

    impl PlayerHooks for Grounded {}
    impl PlayerHooks for Swimming {}
    impl PlayerHooks for Idle {}
}

mod cycle {
    use super::*;

    #[machine]
    enum Player {
        #[state(initial, children(Grounded))]
        Alive,
        // The mistake:
        #[state(children(Idle, Alive))]
        Grounded,
        Idle,
    }

    impl PlayerHooks for Alive {}
    impl PlayerHooks for Grounded {}
    impl PlayerHooks for Idle {}
}

mod listed_twice {
    use super::*;

    #[machine]
    enum Player {
        // The mistake:
        #[state(initial, children(Idle, Idle))]
        Grounded,
        Idle,
    }

    impl PlayerHooks for Grounded {}
    impl PlayerHooks for Idle {}
}

mod nobody_to_lend_to {
    use super::*;

    #[machine]
    enum Player {
        // The mistake:
        #[state(initial, lend)]
        Combat,
    }

    impl PlayerHooks for Combat {}
}

fn main() {}
