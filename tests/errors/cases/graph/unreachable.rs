//! One missing edge, which cuts off three states.

use statemachine::machine;

#[machine]
enum Screen {
    #[state(initial)]
    Menu,
    #[state(push(Audio, Video))]
    // The mistake:
    Options,
    #[state(pop)]
    Audio,
    #[state(pop)]
    Video,
}

impl ScreenHooks for Menu {}
impl ScreenHooks for Options {}
impl ScreenHooks for Audio {}
impl ScreenHooks for Video {}

fn main() {}
