//! Player: a crowd of small, flat machines.
//!
//! There are 10,000 agents, each a machine and a zeroed [`Body`], and each begins by entering
//! `Idle { ticks: 0 }`. A frame updates every agent once, in order, and 100 frames are measured.
//! The inputs are drawn in advance, one for each update: the top four bits of successive values of
//! xorshift32 (shifts 13, 17 and 5), seeded with `0x9E3779B9`.
//!
//! | State | When | An update does |
//! |---|---|---|
//! | `Idle` | [`JUMP`] | go to `Jump { speed: 4 }` |
//! | | [`LEFT`], [`RIGHT`] | go to `Walk`, with a `direction` of -1 or 1 |
//! | | otherwise | `ticks += 1`, then `hash ^= ticks` |
//! | `Walk` | [`JUMP`] | go to `Jump { speed: 4 }` |
//! | | [`STOP`] | go to `Idle { ticks: 0 }` |
//! | | otherwise | `x += direction` |
//! | `Jump` | `y + speed <= 0` | go to `Idle { ticks: 0 }` |
//! | | otherwise | `y += speed`, then `speed -= 1` |
//!
//! On entry and exit `Idle` [mixes](Hash::mix) 1 and 2 into the body's hash, `Walk` 3 and 4, and
//! `Jump` 5 and 6. Leaving `Jump` also sets `y` to zero.
//!
//! The checksum takes `x`, `y` and the hash of each agent in turn, as `u32`s, and folds them from
//! zero by `sum * 31 + value` in a wrapping `u64`.

use std::hint::black_box;
use std::iter;

use crate::probe::measure;
use crate::report::assert_checksum;
use crate::{Hash, Report};

pub const LEFT: u32 = 0;
pub const RIGHT: u32 = 1;
pub const JUMP: u32 = 2;
pub const STOP: u32 = 3;

const AGENTS: usize = 10_000;
const FRAMES: usize = 100;
const CHECKSUM: u64 = 0x9376_b01f_fc87_230b;

/// The data that an agent's states share.
#[derive(Default)]
pub struct Body {
    pub x: i32,
    pub y: i32,
    pub hash: Hash,
}

/// A machine together with its body, which some libraries keep inside the machine.
pub trait Agent {
    /// The size of the machine without the body.
    const MACHINE_BYTES: usize;

    fn spawn() -> Self;

    /// Every implementation marks this `#[inline]`. A game's loop calls its machine directly, and
    /// without the mark, the cost of this extra call would depend on how rustc splits the crate.
    fn update(&mut self, input: u32);

    fn body(&self) -> &Body;
}

/// Runs the workload on agents of type `A`.
pub fn run<A: Agent>() {
    run_expecting::<A>(CHECKSUM);
}

/// Runs a workload that differs from this one only in its machine.
pub fn run_expecting<A: Agent>(expected_checksum: u64) {
    let inputs = black_box(inputs());
    let mut agents: Vec<A> = black_box(iter::repeat_with(A::spawn).take(AGENTS).collect());

    let elapsed = measure(|| play(&mut agents, &inputs));

    assert_checksum(checksum(&agents), expected_checksum);
    let report =
        Report { operations: inputs.len() as u64, elapsed, machine_bytes: A::MACHINE_BYTES };
    report.print();
}

fn play<A: Agent>(agents: &mut [A], inputs: &[u32]) {
    let agents = &mut agents[..AGENTS];
    for frame in inputs.chunks_exact(AGENTS) {
        // In the dev profile, `zip` would cost enough to flatter every ratio.
        let mut index = 0;
        while index < AGENTS {
            agents[index].update(frame[index]);
            index += 1;
        }
    }
}

fn inputs() -> Vec<u32> {
    let mut random: u32 = 0x9E37_79B9;
    let next_input = || {
        random ^= random << 13;
        random ^= random >> 17;
        random ^= random << 5;
        random >> 28
    };
    iter::repeat_with(next_input).take(AGENTS * FRAMES).collect()
}

fn checksum(agents: &[impl Agent]) -> u64 {
    agents
        .iter()
        .map(Agent::body)
        .flat_map(|body| [body.x as u32, body.y as u32, body.hash.0])
        .fold(0, |sum, value| sum.wrapping_mul(31).wrapping_add(value.into()))
}
