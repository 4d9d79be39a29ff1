//! Sets the measured part of a program apart from its set-up.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The function that Valgrind finds on the call stack exactly while measured work runs.
pub const MEASURED_FUNCTION: &str = "workloads::probe::measured";

/// Runs `work` where Valgrind counts it, and gives its wall time.
pub fn measure(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    measured(work);
    start.elapsed()
}

#[inline(never)]
fn measured(work: impl FnOnce()) {
    work();
    // A tail call would take this function off the stack.
    black_box(());
}
