//! Starting at a state that is not initial.

use statemachine::machine;

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    #[state(push(Paused), goto(Menu))]
    Playing,
    #[state(pop)]
    Paused,
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}

fn main() {
    // The mistake:
    let _ = ScreenMachine::start(Playing);
    // The mistake:
    let _ = ScreenMachine::starting_at(Paused);
}
