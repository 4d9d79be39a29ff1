//! The error is the same whether the state has no edge, one or many.

use statemachine::{Next, machine};

mod none {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial)]
        Menu,
        #[state(initial)]
        Paused,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            // The mistake:
            Next::goto(Paused)
        }
    }

    impl ScreenHooks for Paused {}
}

mod one {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Playing))]
        Menu,
        #[state(push(Paused), goto(Menu))]
        Playing,
        #[state(pop)]
        Paused,
    }

    impl ScreenHooks for Menu {}
    impl ScreenHooks for Playing {}
    impl ScreenHooks for Paused {}

    fn from_outside(game: &mut ScreenMachine) {
        // The mistake:
        game.apply(Next::<Screen, Menu>::goto(Paused));
    }
}

mod many {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Menu, Playing, Credits), push(Paused))]
        Menu,
        Playing,
        Credits,
        #[state(pop)]
        Paused,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            // The mistake:
            Next::goto(Paused)
        }
    }

    impl ScreenHooks for Playing {}
    impl ScreenHooks for Credits {}
    impl ScreenHooks for Paused {}
}

fn main() {}
