//! Times whole frames of a Bevy app, and checks that the implementations do the same work.
//!
//! Each line has a case's steps and listener, and then the microseconds by hand, ours and the
//! peer's, with tabs between.

mod by_hand;
mod moonshine;
mod ours;
mod workload;

use std::time::{Duration, Instant};

use bevy_app::App;

use workload::{Extra, Pace};

const PACES: [(&str, Pace); 2] = [("none", Pace::Calm), ("every tenth frame", Pace::Busy)];
const EXTRAS: [(&str, Extra); 3] =
    [("nothing", Extra::Nothing), ("an observer", Extra::Observer), ("a filter", Extra::Filter)];

/// Twice the time that a busy guard takes to walk and rest.
const FRAMES_PER_ROUND: u32 = 40;

/// A debug build serves only to compare the work.
const ROUNDS: u32 = if cfg!(debug_assertions) { 1 } else { 100 };

fn main() {
    for (steps, pace) in PACES {
        for (listening, extra) in EXTRAS {
            let apps = [by_hand::app, ours::app, moonshine::app].map(|app| app(pace, extra));
            let [by_hand, ours, peer] = best_frames(apps);
            println!("{steps}\t{listening}\t{by_hand}\t{ours}\t{peer}");
        }
    }
}

/// The apps take turns, so that noise falls on all alike.
fn best_frames(mut apps: [App; 3]) -> [f64; 3] {
    let mut best = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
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
