//! `#[derive]` above `#[machine]` sees the variants before they change. The macro cannot see that
//! derive, so these errors are rustc's own, and there is one for each variant.

use statemachine::machine;

// The mistake:
#[derive(Debug)]
#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    // The mistake:
    Menu,
    Playing { level: u32 },
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}

fn main() {}
