//! Screens: a single machine with a stack.
//!
//! Every screen counts its `ticks`, and `Game` also has a `world` of 16 `u32`s. A screen is all
//! zeros when it is entered, as is the hash when the machine starts at `Menu`.
//!
//! | Screen | Id | [`CONFIRM`] | [`ESCAPE`] | [`GIVE_UP`] | Transparent |
//! |---|---|---|---|---|---|
//! | `Menu` | 1 | go to `Select` | | | |
//! | `Select` | 2 | go to `Game` | | | |
//! | `Game` | 3 | | push `Pause` | go to `Menu` | |
//! | `Pause` | 4 | push `Options` | pop | | yes |
//! | `Options` | 5 | | pop | | yes |
//!
//! A frame is a call that cannot be inlined, and 420,000 are measured. It does two things:
//!
//! 1. It updates the top screen, which adds 1 to its `ticks` and then acts on the input. In
//!    between, `Game` adds `ticks` to `world[ticks % 16]`.
//! 2. It renders the visible screens from the bottom up. Each mixes `ticks` plus its id into the
//!    hash, except that `Game` mixes `world[ticks % 16]` plus its id.
//!
//! A screen that is entered, left, paused or resumed mixes its id plus [`ENTER`], [`EXIT`],
//! [`PAUSE`] or [`RESUME`]. The checksum is the final hash.
//!
//! The inputs repeat a tour of seven that takes every edge. The case `calm` gives the next of them
//! on every 60th frame and 0 on the others; the case `busy` gives one on every frame.

use std::env;
use std::hint::black_box;

use crate::probe::measure;
use crate::report::assert_checksum;
use crate::{Hash, Report};

pub const CONFIRM: u32 = 1;
pub const ESCAPE: u32 = 2;
pub const GIVE_UP: u32 = 3;

pub const MENU_ID: u32 = 1;
pub const SELECT_ID: u32 = 2;
pub const GAME_ID: u32 = 3;
pub const PAUSE_ID: u32 = 4;
pub const OPTIONS_ID: u32 = 5;

pub const ENTER: u32 = 10;
pub const EXIT: u32 = 20;
pub const PAUSE: u32 = 30;
pub const RESUME: u32 = 40;

const FRAMES: usize = 420_000;
const TOUR: [u32; 7] = [CONFIRM, CONFIRM, ESCAPE, CONFIRM, ESCAPE, ESCAPE, GIVE_UP];

/// Runs the case that the program's argument names. `frame` updates and then renders.
pub fn run<M>(start: fn(&mut Hash) -> M, frame: fn(&mut M, u32, &mut Hash)) {
    let (frames_per_input, expected_checksum) = match env::args().nth(1).as_deref() {
        Some("calm") => (60, 0x6731_284b),
        Some("busy") => (1, 0x0f1d_e20b),
        _ => panic!("the argument should be `calm` or `busy`"),
    };
    let inputs = inputs(frames_per_input);
    let mut hash = Hash::default();
    let mut machine = start(&mut hash);

    let elapsed = measure(|| play(&mut machine, black_box(frame), &inputs, &mut hash));

    assert_checksum(hash.0.into(), expected_checksum);
    let report = Report { operations: FRAMES as u64, elapsed, machine_bytes: size_of::<M>() };
    report.print();
}

fn play<M>(machine: &mut M, frame: fn(&mut M, u32, &mut Hash), inputs: &[u32], hash: &mut Hash) {
    for &input in inputs {
        frame(machine, input, hash);
    }
}

fn inputs(frames_per_input: usize) -> Vec<u32> {
    let mut inputs = vec![0; FRAMES];
    for (frames, input) in inputs.chunks_mut(frames_per_input).zip(TOUR.iter().cycle()) {
        frames[frames_per_input - 1] = *input;
    }
    inputs
}
