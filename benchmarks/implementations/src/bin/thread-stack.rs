//! Takes one step with a large state, on a thread of a given size. It aborts if that is too small.

use std::env;

#[path = "../../../../tests/behaviour/thread_stack/steps.rs"]
mod steps;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [shape, step, stack_kib] = &arguments[..] else {
        panic!("the arguments should be a shape, a step and a size in KiB");
    };
    steps::take(shape, step, stack_kib.parse().expect("the size should be a number"));
}
