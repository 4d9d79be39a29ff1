//! Entries that would have to invent data.

use statemachine::machine;

mod parent {
    use super::*;

    #[machine]
    enum Player {
        // The mistake:
        #[state(initial, goto(Attack))]
        Patrol,
        #[state(children(Chase, Attack))]
        Combat { target: u32 },
        Chase,
        #[state(goto(Chase))]
        Attack,
    }

    impl PlayerHooks for Patrol {}
    impl PlayerHooks for Combat {}
    impl PlayerHooks for Chase {}
    impl PlayerHooks for Attack {}
}

mod parent_at_the_start {
    use super::*;

    #[machine]
    enum Player {
        #[state(children(Chase))]
        Combat { target: u32 },
        // The mistake:
        #[state(initial)]
        Chase,
    }

    impl PlayerHooks for Combat {}
    impl PlayerHooks for Chase {}
}

mod first_child {
    use super::*;

    #[machine]
    enum Player {
        // The mistake:
        #[state(initial, goto(Airborne))]
        Idle,
        #[state(children(Jump), goto(Airborne))]
        Airborne,
        Jump { speed: f32 },
    }

    impl PlayerHooks for Idle {}
    impl PlayerHooks for Airborne {}
    impl PlayerHooks for Jump {}
}

fn main() {}
