//! The functions that attributes name, with the wrong signatures.

use statemachine::{Change, machine};

mod on_change {
    use super::*;

    // The mistake:
    #[machine(context(log: &mut String), on_change = record)]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}

    fn record(_: Change<ScreenId>) {}
}

mod transparent {
    use super::*;

    #[machine(render())]
    enum Screen {
        #[state(initial, push(Fade))]
        Menu,
        // The mistake:
        #[state(pop, transparent = Fade::alpha)]
        Fade,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for Fade {}

    impl Fade {
        fn alpha(&self) -> f32 {
            0.5
        }
    }
}

fn main() {}
