//! Hooks that need a bound which the enum lacks.

use statemachine::machine;

#[machine(event(key: char))]
enum Screen<T> {
    #[state(initial)]
    // The mistake:
    Playing { score: T },
}

impl<T: Copy> ScreenHooks<T> for Playing<T> {}

fn main() {}
