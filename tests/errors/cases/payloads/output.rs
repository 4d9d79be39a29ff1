//! Quitting with the wrong output, or with none.

use statemachine::{Next, machine};

#[machine(output = u32)]
enum Screen {
    #[state(initial, quit)]
    Menu,
}

impl ScreenHooks for Menu {}

fn wrong() -> Next<Screen, Menu> {
    // The mistake:
    Next::quit_with("bye")
}

fn missing() -> Next<Screen, Menu> {
    // The mistake:
    Next::quit()
}

fn main() {}
