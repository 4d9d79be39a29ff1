//! A popped value of the wrong type.

use statemachine::{Next, machine};

#[machine]
enum Screen {
    #[state(initial, push(Paused))]
    Playing,
    #[state(pop(Choice))]
    Paused,
}

struct Choice;

impl ScreenHooks for Paused {
    fn update(&mut self) -> Next<Screen, Self> {
        // The mistake:
        Next::pop_with(true)
    }
}

impl ScreenHooks for Playing {}

impl ScreenReceive<Choice> for Playing {
    fn receive(&mut self, _: Choice) -> Next<Screen, Self> {
        Next::stay()
    }
}

fn main() {}
