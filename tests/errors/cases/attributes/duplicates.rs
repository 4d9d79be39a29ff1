//! Things that are said twice.

use statemachine::{Next, machine};

mod edge {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing, Playing))]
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

mod flag {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing), initial)]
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

mod payload {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing(u8), Playing(bool)))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto_with::<Playing>(true)
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

mod popped {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, push(Paused))]
        Playing,
        // The mistake:
        #[state(pop(u8, u8))]
        Paused,
    }

    impl ScreenHooks for Playing {}
    impl ScreenHooks for Paused {}

    impl ScreenReceive<u8> for Playing {
        fn receive(&mut self, _: u8) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod through {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing), through(update, update))]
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

mod hook {
    use super::*;

    // The mistake:
    #[machine(update(), update(dt: f32))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod context {
    use super::*;

    // The mistake:
    #[machine(context(a: u8), context(b: u8))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self, _: u8, _: u8) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod state {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial)]
        Menu,
        // The mistake:
        Menu,
    }

    impl ScreenHooks for Menu {}
}

mod attribute {
    use super::*;

    #[machine]
    // The mistake:
    #[machine(event(key: char))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {}
}

fn main() {}
