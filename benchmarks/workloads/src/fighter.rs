//! Fighter: a crowd of nested machines, whose shapes come from a seed.
//!
//! The agents, the inputs and the way to the checksum are the [player](crate::player)'s. One root
//! holds groups of leaves, and in the larger shapes a group holds further groups. In an update each
//! parent does a little work, from the outside in, and then the leaf does. A state that takes an edge
//! does so in place of its work, and ends the update. Half the outer groups have an edge, and each
//! leaf has two, which are each taken on one input of the sixteen.
//!
//! In a *timed* shape, every other leaf lasts for a time instead of having the first of its edges. An
//! input gives the [`seconds`] that pass, and time to spare goes to the next leaf if that is timed.
//! All times are exact as floats.
//!
//! The runner's `fighter` module holds the rules, and writes the programs.

pub use crate::player::{Agent, Body, run_expecting as run};

/// What a fighter's states share.
#[derive(Default)]
pub struct Shared {
    pub body: Body,
    /// The root adds to this, and each leaf mixes it on entry. With `lend` it is the root's field.
    pub stamina: u32,
}

#[inline]
pub fn seconds(input: u32) -> f32 {
    (2 + (input & 3)) as f32 / 128.0
}
