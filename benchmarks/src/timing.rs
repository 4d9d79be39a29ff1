//! Times rivals so that a noisy machine treats them alike.

use std::time::Duration;

use anyhow::Result;

/// The least seconds that each of `rivals` takes in `rounds` tries.
///
/// They take turns, so that a busy spell slows them all. Noise only ever adds time, so the least is
/// the nearest to the truth.
pub fn best_seconds<T>(
    rivals: &[T],
    rounds: usize,
    time: impl Fn(&T) -> Result<Duration>,
) -> Result<Vec<f64>> {
    let mut best = vec![Duration::MAX; rivals.len()];
    for _ in 0..rounds {
        for (rival, best) in rivals.iter().zip(&mut best) {
            *best = time(rival)?.min(*best);
        }
    }
    Ok(best.iter().map(Duration::as_secs_f64).collect())
}
