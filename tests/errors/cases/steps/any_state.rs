//! Each constructor of `AnyState`, without its edge.

use statemachine::{AnyState, machine};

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
    let mut game = ScreenMachine::start(Menu);
    // The mistake:
    game.apply(AnyState::goto(Menu));
    // The mistake:
    game.apply(AnyState::reset(Menu));
    // The mistake:
    game.apply(AnyState::quit());
    // The mistake:
    game.apply(AnyState::quit_with(()));
}
