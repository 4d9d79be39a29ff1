//! Times whole frames of a Bevy app, and prints a Markdown table.
//!
//! With `--verify` it only checks that the implementations do the same work.

mod by_hand;
mod moonshine;
mod ours;
mod workload;

use std::time::{Duration, Instant};

use bevy_app::App;

use workload::{Extra, Pace};

const IMPLEMENTATIONS: [fn(Pace, Extra) -> App; 3] = [by_hand::app, ours::app, moonshine::app];
const PACES: [(&str, Pace); 2] = [("none", Pace::Calm), ("every tenth frame", Pace::Busy)];
const EXTRAS: [(&str, Extra); 3] =
    [("nothing", Extra::Nothing), ("an observer", Extra::Observer), ("a filter", Extra::Filter)];

/// Twice the time that a busy guard takes to walk and rest.
const FRAMES_PER_ROUND: u32 = 40;
const ROUNDS: u32 = 200;

fn main() {
    let only_verifies = std::env::args().any(|argument| argument == "--verify");
    let rounds = if only_verifies { 1 } else { ROUNDS };
    assert!(only_verifies || !cfg!(debug_assertions), "measure with `--release`");

    println!("| Steps | Listening | By hand (µs) | statemachine | moonshine-behavior |");
    println!("|---|---|--:|--:|--:|");
    for (steps, pace) in PACES {
        for (listening, extra) in EXTRAS {
            let [by_hand, ours, peer] = best_frames(pace, extra, rounds);
            let cell = |time: f64| format!("{time:.1} ({:.2}x)", time / by_hand);
            println!("| {steps} | {listening} | {by_hand:.1} | {} | {} |", cell(ours), cell(peer));
        }
    }
}

/// Microseconds per frame. The apps take turns, so that noise falls on all alike.
fn best_frames(pace: Pace, extra: Extra, rounds: u32) -> [f64; 3] {
    let mut apps = IMPLEMENTATIONS.map(|app| app(pace, extra));
    let mut best = [Duration::MAX; 3];
    for _ in 0..rounds {
        for (app, best) in apps.iter_mut().zip(&mut best) {
            let start = Instant::now();
            for _ in 0..FRAMES_PER_ROUND {
                app.update();
            }
            *best = start.elapsed().min(*best);
        }
    }

    let checksums = apps.each_mut().map(workload::checksum);
    assert_eq!(checksums, [checksums[0]; 3], "the implementations did different work");
    best.map(|round| round.as_secs_f64() * 1e6 / f64::from(FRAMES_PER_ROUND))
}
