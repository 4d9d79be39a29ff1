//! A parent cannot be turned into its own child, since it stays.

use statemachine::{Next, machine};

#[machine]
enum Player {
    #[state(initial, children(Idle, Walk), goto(Walk))]
    Grounded,
    Idle,
    Walk,
}

impl PlayerHooks for Idle {}
impl PlayerHooks for Walk {}

impl PlayerHooks for Grounded {
    fn update(&mut self) -> Next<Player, Self> {
        // The mistake:
        Next::goto_into::<Walk>()
    }
}

impl From<Grounded> for Walk {
    fn from(_: Grounded) -> Self {
        Self
    }
}

fn main() {}
