//! Cargo builds a package's build-dependencies only if it has a script.

fn main() {}
