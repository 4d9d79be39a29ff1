//! A state without its hooks, in a machine with hooks of every kind.

use statemachine::machine;

#[machine(event(key: char), render(), resize = broadcast())]
enum Screen {
    #[state(initial, push(Paused))]
    // The mistake:
    Playing,
    #[state(transparent, through(update), pop)]
    Paused,
}

impl ScreenHooks for Paused {}

fn main() {
    ScreenMachine::start(Playing).update();
}
