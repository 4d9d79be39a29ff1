//! A popped value without a receiver, two gotos away from the push.

use statemachine::machine;

#[machine]
enum Screen {
    // The mistake:
    #[state(initial, push(Paused))]
    Playing,
    #[state(goto(Options))]
    Paused,
    #[state(goto(Confirm))]
    Options,
    #[state(pop(Choice))]
    Confirm,
}

struct Choice;

impl ScreenHooks for Playing {}
impl ScreenHooks for Paused {}
impl ScreenHooks for Options {}
impl ScreenHooks for Confirm {}

fn main() {}
