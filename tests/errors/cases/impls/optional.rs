//! Impls that a state needs, though others can do without.

use statemachine::{Next, machine};

mod trait_is_forgotten {
    use super::*;

    #[machine]
    enum Guard {
        #[state(initial)]
        // The mistake:
        Wait,
    }

    impl Wait {
        fn update(&mut self) -> Next<Guard, Self> {
            Next::stay()
        }
    }
}

mod edge_outside_a_trigger {
    use super::*;

    #[machine(noise = event())]
    enum Guard {
        #[state(initial, on(noise, goto(Alert)), goto(Wait))]
        // The mistake:
        Walk,
        Wait,
        Alert,
    }
}

mod query_without_default {
    use super::*;

    #[machine(speed = query() -> f32)]
    enum Guard {
        #[state(initial)]
        // The mistake:
        Wait,
    }
}

fn main() {}
