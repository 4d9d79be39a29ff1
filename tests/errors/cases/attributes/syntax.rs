//! A missing comma between variants is rustc's to report, and the machine is still generated.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu
    // The mistake:
    Playing { level: u32 },
}

impl ScreenHooks for Menu {
    fn update(&mut self) -> Next<Screen, Self> {
        Next::goto(Playing { level: 1 })
    }
}

impl ScreenHooks for Playing {}

fn main() {}
