//! A hook of a new name, with no kind.
//!
//! rustc checks no types after this, so it needs a file of its own.

use statemachine::machine;

// The mistake:
#[machine(context(world: &mut World), tick(dt: f32))]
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
