//! Other misspelt words.

use statemachine::{Next, machine};

mod state_without_a_guess {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Level))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Playing)
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

mod attribute {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[stat(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}
}

mod flag {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(inital, goto(Playing))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Playing)
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

mod edge_without_a_guess {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, to(Playing))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Playing)
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

mod option {
    use super::*;

    // The mistake:
    #[machine(contxt(lives: &mut u8))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self, _: &mut u8) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod hook_kind {
    use super::*;

    // The mistake:
    #[machine(fixed = updte(dt: f32))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn fixed(&mut self, _: f32) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod any_edge {
    use super::*;

    // The mistake:
    #[machine(any(quti))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::quit()
        }
    }
}

mod through {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing), through(updat))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Playing)
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

fn main() {}
