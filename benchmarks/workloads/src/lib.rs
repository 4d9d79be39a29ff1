//! The run-time workloads: their definitions, inputs, loops and checksums.
//!
//! An implementation is a program that hands its machine to a workload's `run`. The program takes
//! the name of a case as its argument where the workload has several, panics on a wrong checksum,
//! and prints a [`Report`].

pub mod boss;
pub mod crowd;
pub mod fighter;
mod hash;
pub mod large;
pub mod nested_player;
pub mod player;
pub mod probe;
mod report;
pub mod screens;

pub use hash::Hash;
pub use report::Report;
