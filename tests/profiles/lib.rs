//! The tests that depend on the optimizer or on `debug_assertions`, for the profiles in which one
//! says nothing of the other.

#![cfg(test)]

#[path = "../behaviour/decisions.rs"]
mod decisions;
#[path = "../behaviour/large_state.rs"]
mod large_state;
#[path = "../behaviour/log.rs"]
#[expect(unused, reason = "these tests need few of the helpers")]
mod log;
#[path = "../behaviour/thread_stack/mod.rs"]
mod thread_stack;
