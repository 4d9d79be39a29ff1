//! A state of 64 KiB works in a debug build on the 1 MiB of stack that Windows and the web give.
//!
//! A failure is a stack overflow, which ends the whole test program.

mod steps;

#[test]
fn each_step_with_a_large_state_fits_in_a_mebibyte() {
    for shape in ["flat", "nested"] {
        for step in ["start", "goto", "push", "pop_with", "reset"] {
            steps::take(shape, step, 1024);
        }
    }
}
