//! Pushes that a hierarchy rules out.

use statemachine::{Next, machine};

mod within_one_parent {
    use super::*;

    #[machine]
    enum Player {
        #[state(initial, children(Idle, Crouch))]
        Grounded,
        // The mistake:
        #[state(push(Crouch))]
        Idle,
        #[state(pop)]
        Crouch,
    }

    impl PlayerHooks for Grounded {}
    impl PlayerHooks for Idle {}
    impl PlayerHooks for Crouch {}
}

mod two_receivers {
    use super::*;

    #[machine]
    enum Player {
        #[state(initial, children(Idle), push(Stunned))]
        Alive,
        // The mistake:
        #[state(push(Stunned))]
        Idle,
        #[state(pop(u8))]
        Stunned,
    }

    impl PlayerHooks for Alive {}
    impl PlayerHooks for Idle {}
    impl PlayerHooks for Stunned {}

    impl PlayerReceive<u8> for Alive {
        fn receive(&mut self, _: u8) -> Next<Player, Self> {
            Next::stay()
        }
    }
}

fn main() {}
