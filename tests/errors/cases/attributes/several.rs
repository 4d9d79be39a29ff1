//! Independent mistakes all show in one build.

use statemachine::{Next, machine};

// The mistake:
#[machine(updat(dt: f32))]
enum Screen {
    // The mistake:
    #[state(initial, goto(Plaing))]
    Menu,
    // The mistake:
    #[state(pop)]
    Playing,
    // The mistake:
    Credits,
}

impl ScreenHooks for Menu {
    fn update(&mut self, _: f32) -> Next<Screen, Self> {
        Next::goto(Playing)
    }
}

impl ScreenHooks for Playing {}
impl ScreenHooks for Credits {}

fn main() {}
