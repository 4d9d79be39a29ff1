//! Lifetimes and parameters that cannot work.

use statemachine::{Next, machine};

mod popped {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, push(Paused))]
        Playing,
        // The mistake:
        #[state(pop(&str))]
        Paused,
    }

    impl ScreenHooks for Playing {}

    impl ScreenHooks for Paused {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::pop_with("bye")
        }
    }

    impl ScreenReceive<&str> for Playing {
        fn receive(&mut self, _: &str) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod context {
    use super::*;

    // The mistake:
    #[machine(context(score: &'a mut u32))]
    enum Screen<'a> {
        #[state(initial)]
        Menu { title: &'a str },
    }

    impl<'a> ScreenHooks<'a> for Menu<'a> {}
}

mod unused {
    use super::*;

    #[machine(context(world: &mut W))]
    // The mistake:
    enum Screen<W> {
        #[state(initial)]
        Menu,
    }

    impl<W> ScreenHooks<W> for Menu {}
}

fn main() {}
