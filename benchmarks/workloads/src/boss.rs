//! Boss: a crowd of machines with timers and a choice.
//!
//! The agents, the inputs and the way to the checksum are the [player](crate::player)'s. An input
//! gives the [`seconds`] that pass in an update. The body's `x` is the distance to the hero, and
//! its `y` the damage that the boss has taken.
//!
//! A boss begins in phase 1, and picks an attack: `Sweep` if `x` is less than [`NEAR`], and
//! otherwise `Tell`. Picking takes no time. Each update adds to an attack's time, does its
//! work, and then sees whether the time is up. What is left over goes to the next attack, or after
//! a roar to one that is yet to begin. All times are exact as floats.
//!
//! | State | Work | Lasts | Then | Mixes on entry |
//! |---|---|---|---|---|
//! | `Tell` | `x -= 1` | [`tell_seconds`] | `Slam` | 1 |
//! | `Slam` | `y += 2` | 0.3125 | pick | 2 |
//! | `Sweep` | `x += 1`, `y += 1` | 0.375 | pick | 3 |
//! | `Roar` | | 1.0 | the attack goes on | 4 |
//!
//! An update that finds `y` above [`PHASE_DAMAGE`] times the phase does none of that. It begins
//! the next phase, and `Roar` covers the attack, whose time stands still.

use crate::player::run_expecting;
pub use crate::player::{Agent, Body};

pub const NEAR: i32 = 3;
pub const PHASE_DAMAGE: i32 = 40;

const CHECKSUM: u64 = 0x4426_3fb8_10f4_24b6;

#[inline]
pub fn seconds(input: u32) -> f32 {
    input as f32 / 128.0
}

#[inline]
pub fn tell_seconds(body: &Body) -> f32 {
    (80 - body.y.min(256) / 4) as f32 / 128.0
}

/// Runs the workload on agents of type `A`.
pub fn run<A: Agent>() {
    run_expecting::<A>(CHECKSUM);
}
