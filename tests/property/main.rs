//! Drives real machines with random calls, beside a plain `Vec` that follows the documented rules.
//!
//! Each file in [`machines`] declares a machine, and repeats its graph in a table. From that table
//! [`scripted`] makes the hooks and the [`spec`]. The [`harness`] gives each call to the machine
//! and to the [`model`], with two copies of one [`script`], and compares their [`trace`]s.
//!
//! A failure prints its seed and the calls that led to it.

mod case;
mod data;
mod filler;
mod harness;
mod machines;
mod model;
mod moves;
mod pairing;
mod script;
mod scripted;
mod spec;
mod subject;
mod trace;
mod unsettled;
