//! Attributes as they stand in the editor, half way through being typed.

use statemachine::{Next, machine};

mod no_list {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state]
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

mod edge {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto)]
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

mod target {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing, 2))]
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

mod comma {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial goto(Playing))]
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

mod predicate {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing), transparent =)]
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

mod parameter_type {
    use super::*;

    // The mistake:
    #[machine(update(dt: ))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self, _: f32) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod parameter_name {
    use super::*;

    // The mistake:
    #[machine(update(f32))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self, _: f32) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod query {
    use super::*;

    // The mistake:
    #[machine(title = query())]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::stay()
        }

        fn title(&self) -> &str {
            "menu"
        }
    }
}

mod output {
    use super::*;

    // The mistake:
    #[machine(output =)]
    enum Screen {
        #[state(initial, quit)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::quit_with(3)
        }
    }
}

fn main() {}
