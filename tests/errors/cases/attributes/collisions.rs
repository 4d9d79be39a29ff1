//! Names and types that are taken.

use statemachine::{Next, machine};

mod generated_item {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(ScreenId))]
        Menu,
        // The mistake:
        ScreenId,
    }

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(ScreenId)
        }
    }

    impl ScreenHooks for ScreenId {}
}

mod the_enum {
    use super::*;

    #[machine]
    enum Menu {
        #[state(initial, goto(Playing))]
        // The mistake:
        Menu,
        Playing,
    }

    impl MenuHooks for Menu {
        fn update(&mut self) -> Next<Menu, Self> {
            Next::goto(Playing)
        }
    }

    impl MenuHooks for Playing {}

    fn run() -> MenuMachine {
        MenuMachine::start(Menu)
    }
}

mod id_member {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial)]
        // The mistake:
        ALL,
    }

    impl ScreenHooks for ALL {}
}

mod one_type_twice {
    use super::*;

    #[machine]
    enum Screen {
        #[state(initial, goto(Sell))]
        Buy(Shop),
        // The mistake:
        Sell(Shop),
    }

    struct Shop;

    impl ScreenHooks for Shop {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Shop)
        }
    }
}

mod manager_method {
    use super::*;

    // The mistake:
    #[machine(stop = update())]
    enum Screen {
        #[state(initial)]
        Menu,
    }

    impl ScreenHooks for Menu {
        fn stop(&mut self) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

mod built_in_hook {
    use super::*;

    // The mistake:
    #[machine(pause = event(key: char))]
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

fn main() {}
