//! `#[derive]` above `#[machine]` sees the variants before they change.

use statemachine::machine;

#[derive(Debug)]
#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    // The mistake:
    Menu,
    // The mistake:
    Playing { level: u32 },
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}

fn main() {}
