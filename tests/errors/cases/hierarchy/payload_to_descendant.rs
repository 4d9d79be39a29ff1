//! Nor with a payload.

use statemachine::{Next, machine};

#[machine]
enum Player {
    // The mistake:
    #[state(initial, children(Idle, Walk), goto(Walk(f32)))]
    Grounded,
    Idle,
    Walk,
}

impl PlayerHooks for Idle {}
impl PlayerHooks for Walk {}

impl PlayerHooks for Grounded {
    fn update(&mut self) -> Next<Player, Self> {
        Next::goto_with::<Walk>(1.0)
    }
}

fn main() {}
