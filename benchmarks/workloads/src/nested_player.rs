//! Nested player: the [player](crate::player) workload with a parent state.
//!
//! The agents, the inputs, the three states and the way to the checksum are the player's. What
//! differs is that `Idle` and `Walk` are children of `Grounded`, which has no data and owns their
//! shared edge: on [`JUMP`] it goes to `Jump { speed: 4 }`, and the child does no work in that
//! update. `Grounded` mixes 7 into the hash on entry and 8 on exit.
//!
//! | Step | Mixes, in order |
//! |---|---|
//! | start, at `Idle` | 7, 1 |
//! | `Idle` to `Walk` | 2, 3 |
//! | `Walk` to `Idle` | 4, 1 |
//! | `Idle` to `Jump` | 2, 8, 5 |
//! | `Walk` to `Jump` | 4, 8, 5 |
//! | `Jump` to `Idle` | 6, 7, 1 |

use crate::player::run_expecting;
pub use crate::player::{Agent, Body, JUMP, LEFT, RIGHT, STOP};

const CHECKSUM: u64 = 0x247a_4f47_258f_5732;

/// Runs the workload on agents of type `A`.
pub fn run<A: Agent>() {
    run_expecting::<A>(CHECKSUM);
}
