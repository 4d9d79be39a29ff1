//! A step from outside that does not say which state takes it.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    #[state(initial, push(Paused))]
    Playing,
    #[state(pop)]
    Paused,
}

impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}

fn main() {
    // The mistake:
    ScreenMachine::start(Playing).apply(Next::push(Paused));
}
