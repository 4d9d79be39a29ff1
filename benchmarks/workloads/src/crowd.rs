//! Crowd: the [player](crate::player) workload with 6, 14 or 200 states.
//!
//! The agents, the inputs and the way to the checksum are the player's. The states are numbered
//! from 0, where each agent begins, and come in four kinds, by their number modulo 4: one counts
//! ticks, one walks, one jumps, and one has no data. Each has two edges, of which it takes one in
//! about three updates of sixteen. Its number decides their targets, the inputs that take them, and
//! the constants in its hooks, so no two states have the same code.
//!
//! The build script of the `implementations` package holds the rules, and writes the machines.

use crate::player::run_expecting;
pub use crate::player::{Agent, Body};

/// Runs the workload on agents of type `A`, whose machine has this many `states`.
pub fn run<A: Agent>(states: usize) {
    run_expecting::<A>(match states {
        6 => 0xcae2_87ad_9b4b_2086,
        14 => 0xfd64_8a75_d488_addb,
        200 => 0x59e3_89f3_d8ff_8827,
        _ => panic!("no crowd has {states} states"),
    });
}
