//! Boss: a crowd of machines with timers and a choice.
//!
//! The agents, the inputs and the way to the checksum are the [player](crate::player)'s. An input
//! gives the [`seconds`] that pass in an update. The body's `x` is the distance to the hero, and
//! its `y` the damage that the boss has taken.
//!
//! A boss begins in phase 1, and picks an attack: `Sweep` if `x` is less than [`NEAR`], and
//! otherwise `Tell`. Picking takes no time. An attack's time starts at zero, and each update adds
//! to it, does the attack's work, and then sees whether the time is up.
//!
//! | State | Work | Lasts | Then | Mixes on entry |
//! |---|---|---|---|---|
//! | `Tell` | `x -= 1` | 0.6 / [`speed`] | `Slam` | 1 |
//! | `Slam` | `y += 2` | 0.3 | pick | 2 |
//! | `Sweep` | `x += 1`, `y += 1` | 0.4 | pick | 3 |
//! | `Roar` | | 1.0 | the attack goes on | 4 |
//!
//! An update that finds `y` above [`PHASE_DAMAGE`] times the phase does none of that. It begins
//! the next phase, and `Roar` covers the attack, whose time stands still.

use crate::player::run_expecting;
pub use crate::player::{Agent, Body};

pub const NEAR: i32 = 3;
pub const PHASE_DAMAGE: i32 = 40;

const CHECKSUM: u64 = 0x3c4a_9311_0c4e_4e24;

#[inline]
pub fn seconds(input: u32) -> f32 {
    input as f32 * 0.008
}

#[inline]
pub fn speed(body: &Body) -> f32 {
    1.0 + body.y as f32 * 0.01
}

/// Runs the workload on agents of type `A`.
pub fn run<A: Agent>() {
    run_expecting::<A>(CHECKSUM);
}
