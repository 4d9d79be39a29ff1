//! Keeps a step from slowing the user's loop over a query, in the many turns that take none.

/// Calls `step` in a function of its own. As captures, the arguments would go through memory.
#[cold]
#[inline(never)]
pub fn out_of_line<S, A, B, C, T>(
    states: S,
    a: A,
    b: B,
    c: C,
    step: impl FnOnce(S, A, B, C) -> T,
) -> T {
    step(states, a, b, c)
}

// A debug build would gain nothing, and copy the target at each further call.
#[cfg(debug_assertions)]
pub use out_of_line as out_of_loop;

/// [`out_of_line`], by a call that cannot unwind: a panic is caught, and goes on from here.
///
/// LLVM cannot save registers just around a call that may unwind to a cleanup. So with
/// `codegen-units = 1` the loop would keep its pointers in memory, and take a third longer.
#[cfg(not(debug_assertions))]
#[inline(always)]
pub fn out_of_loop<S, A, B, C, T>(
    states: S,
    a: A,
    b: B,
    c: C,
    step: impl FnOnce(S, A, B, C) -> T,
) -> T {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    let caught = |states, a, b, c| catch_unwind(AssertUnwindSafe(|| step(states, a, b, c)));
    out_of_line(states, a, b, c, caught).unwrap_or_else(|panic| resume_unwind(panic))
}
