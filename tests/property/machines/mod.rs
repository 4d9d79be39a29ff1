//! The machines under test. Each is called `Game`, and all have the same hooks.

mod flat;
mod nested;
mod nested_stack;
mod stack;
mod unbounded;
