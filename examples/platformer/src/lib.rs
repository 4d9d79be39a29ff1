//! The platformer's rules. They know no engine, so their tests need no window.
//!
//! Lengths are in tiles and times in seconds, and `y` grows downward.

pub mod arena;
pub mod body;
pub mod boss;
pub mod hero;
pub mod steps;
pub mod world;

/// How long one update is. It is fixed, so that a jump carries as far at any frame rate.
pub const TICK: f32 = 1.0 / 120.0;
