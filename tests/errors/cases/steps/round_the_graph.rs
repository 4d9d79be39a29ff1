//! Nothing but a declared edge changes the stack.

use statemachine::{AnyState, Next, machine};

#[machine]
enum Screen {
    #[state(initial, push(Paused))]
    Playing,
    #[state(pop)]
    Paused,
}

impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}

fn assign(game: &mut ScreenMachine) {
    // The mistake:
    game.stack.top = Some(Paused.into());
}

fn measure(game: &ScreenMachine) -> usize {
    // The mistake:
    game.stack.len()
}

fn overwrite(game: &mut ScreenMachine) {
    // The mistake:
    *game.current().unwrap() = Paused.into();
}

fn overwrite_each(game: &mut ScreenMachine) {
    for state in game.stack() {
        // The mistake:
        *state = Paused.into();
    }
}

fn swap(game: &mut ScreenMachine) {
    // The mistake:
    game.find_mut::<Screen>();
}

fn build() -> Next<Screen, Playing> {
    // The mistake:
    Next::Passing {}
}

fn borrow() -> Next<Screen, Playing> {
    // The mistake:
    Next::<Screen, Paused>::pop()
}

fn pop_from_anywhere(game: &mut ScreenMachine) {
    // The mistake:
    game.apply(Next::<Screen, AnyState>::pop());
}

fn main() {}
