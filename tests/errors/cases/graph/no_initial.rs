//! No state to start in.

use statemachine::machine;

#[machine]
// The mistake:
enum Screen {
    #[state(goto(Playing))]
    Menu,
    Playing,
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}

fn main() {
    ScreenMachine::start(Menu).update();
}
