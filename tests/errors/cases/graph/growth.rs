//! A cycle that grows the stack.

use statemachine::machine;

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    // The mistake:
    #[state(push(Paused))]
    Playing,
    #[state(pop, goto(Menu))]
    Paused,
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}

fn main() {}
