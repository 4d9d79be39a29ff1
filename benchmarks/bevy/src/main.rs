//! Times whole frames of a Bevy app, and prints a Markdown table.
//!
//! With `--verify` it only checks that the implementations do the same work.

mod workload;

use std::time::{Duration, Instant};

use bevy_app::App;

use workload::{Extra, Pace};

/// Where a tight loop happens to lie in memory moves its time by up to a third. So each
/// implementation is compiled several times over, and the median copy counts.
macro_rules! copies {
    ($($copy:ident)*) => {
        $(
            #[path = "."]
            #[allow(clippy::duplicate_mod)]
            mod $copy {
                pub mod by_hand;
                pub mod moonshine;
                pub mod ours;
            }
        )*

        const COPIES: &[[fn(Pace, Extra) -> App; 3]] =
            &[$([$copy::by_hand::app, $copy::ours::app, $copy::moonshine::app]),*];
    };
}

#[cfg(not(debug_assertions))]
copies!(a b c d e f g h i);
#[cfg(debug_assertions)]
copies!(only);

const PACES: [(&str, Pace); 2] = [("none", Pace::Calm), ("every tenth frame", Pace::Busy)];
const EXTRAS: [(&str, Extra); 3] =
    [("nothing", Extra::Nothing), ("an observer", Extra::Observer), ("a filter", Extra::Filter)];

/// Twice the time that a busy guard takes to walk and rest.
const FRAMES_PER_ROUND: u32 = 40;
const ROUNDS: u32 = 60;

fn main() {
    let only_verifies = std::env::args().any(|argument| argument == "--verify");
    let rounds = if only_verifies { 1 } else { ROUNDS };
    assert!(only_verifies || !cfg!(debug_assertions), "measure with `--release`");

    println!("| Steps | Listening | By hand (µs) | statemachine | moonshine-behavior |");
    println!("|---|---|--:|--:|--:|");
    for (steps, pace) in PACES {
        for (listening, extra) in EXTRAS {
            let [by_hand, ours, peer] = median_frames(pace, extra, rounds);
            let cell = |time: f64| format!("{time:.1} ({:.2}x)", time / by_hand);
            println!("| {steps} | {listening} | {by_hand:.1} | {} | {} |", cell(ours), cell(peer));
        }
    }
}

/// Microseconds per frame.
fn median_frames(pace: Pace, extra: Extra, rounds: u32) -> [f64; 3] {
    let times: Vec<_> =
        COPIES.iter().map(|copy| best_frames(copy.map(|app| app(pace, extra)), rounds)).collect();
    [0, 1, 2].map(|implementation| {
        let mut times: Vec<f64> = times.iter().map(|copy| copy[implementation]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// The apps take turns, so that noise falls on all alike.
fn best_frames(mut apps: [App; 3], rounds: u32) -> [f64; 3] {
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
