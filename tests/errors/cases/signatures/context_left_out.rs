//! The parameter of a context, on its own.
//!
//! rustc checks no types after this, so it needs a file of its own.

use statemachine::machine;

// The mistake:
#[machine(world: &mut World, update(dt: f32))]
pub enum Screen {
    #[state(initial)]
    Menu,
}

pub struct World;

mod menu {
    use statemachine::Next;

    use super::*;

    impl ScreenHooks for Menu {
        fn enter(&mut self, _: &mut World) {}

        fn update(&mut self, _: f32, _: &mut World) -> Next<Screen, Self> {
            Next::stay()
        }
    }
}

fn main() {
    ScreenMachine::start(Menu, &mut World).update(0.1, &mut World);
}
