//! The next state's fields are its payload.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    Playing { level: u32 },
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}

fn wrong() -> Next<Screen, Menu> {
    // The mistake:
    Next::goto(Playing { level: "one" })
}

fn missing() -> Next<Screen, Menu> {
    // The mistake:
    Next::goto(Playing {})
}

fn main() {}
