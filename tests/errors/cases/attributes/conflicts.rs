//! Things that cannot go together.

use statemachine::{Next, machine};

mod any_goto_with_push {
    use super::*;

    // The mistake:
    #[machine(any(goto(Menu)))]
    enum Screen {
        #[state(initial, push(Paused))]
        Menu,
        #[state(pop)]
        Paused,
    }

    impl ScreenHooks for Paused {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Menu)
        }
    }

    impl ScreenHooks for Menu {}
}

mod any_pop {
    use super::*;

    // The mistake:
    #[machine(any(pop))]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::pop()
        }
    }
}

mod any_payload {
    use super::*;

    // The mistake:
    #[machine(any(goto(Menu(u8))))]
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

mod push_payload {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, push(Playing(u8)))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::push(Playing)
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

mod two_payloads {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing(u8, bool)))]
        Menu,
        Playing,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto_with::<Playing>((1, true))
        }
    }

    impl ScreenHooks for Playing {}

    fn run() -> Option<ScreenId> {
        ScreenMachine::start(Menu).id()
    }
}

mod type_in_edge {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Store))]
        Menu,
        Shop(Store),
    }

    struct Store;

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Store)
        }
    }

    impl ScreenHooks for Store {}
}

mod flag_with_arguments {
    use super::*;

    #[machine]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing), quit(u32))]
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

mod through_render {
    use super::*;

    #[machine(render())]
    enum Screen {
        // The mistake:
        #[state(initial, goto(Playing), through(render))]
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

mod unnamed_broadcast {
    use super::*;

    // The mistake:
    #[machine(broadcast(width: u32))]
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

mod result_of_update {
    use super::*;

    // The mistake:
    #[machine(update() -> bool)]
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

mod receiver {
    use super::*;

    // The mistake:
    #[machine(update(&self))]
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

mod opaque_query {
    use super::*;

    // The mistake:
    #[machine(title = query() -> impl ToString)]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::stay()
        }

        fn title(&self) -> u8 {
            1
        }
    }
}

fn main() {}
