//! A misspelt state. The rest of the crate still compiles, in any module.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    // The mistake:
    #[state(initial, goto(Plaing))]
    Menu,
    #[state(goto(Plaing))]
    Playing,
}

mod states {
    use super::{Menu, Next, Playing, Screen, ScreenHooks};

    impl ScreenHooks for Menu {
        fn update(&mut self) -> Next<Screen, Self> {
            Next::goto(Playing)
        }
    }

    impl ScreenHooks for Playing {}
}

fn main() {
    ScreenMachine::start(Menu).update();
}
