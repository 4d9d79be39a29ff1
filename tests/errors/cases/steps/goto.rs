//! A `goto` that is not declared.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    #[state(initial, goto(Playing))]
    Menu,
    #[state(push(Paused), goto(Menu))]
    Playing,
    #[state(pop)]
    Paused,
}

impl ScreenHooks for Menu {
    fn update(&mut self) -> Next<Screen, Self> {
        // The mistake:
        Next::goto(Paused)
    }
}

impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}

fn main() {}
