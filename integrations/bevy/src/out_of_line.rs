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

/// Calls `rare` in a function of its own.
#[cold]
#[inline(never)]
pub fn rarely(rare: impl FnOnce()) {
    rare();
}
