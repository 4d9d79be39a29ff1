//! Compiles and runs every Rust snippet of the README and the guide.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/tutorial.md")]
mod tutorial {}

#[doc = include_str!("../docs/attributes.md")]
mod attributes {}

#[doc = include_str!("../docs/triggers.md")]
mod triggers {}

#[doc = include_str!("../docs/hooks.md")]
mod hooks {}

#[doc = include_str!("../docs/timers.md")]
mod timers {}

#[doc = include_str!("../docs/stack.md")]
mod stack {}

#[doc = include_str!("../docs/hierarchy.md")]
mod hierarchy {}

#[doc = include_str!("../docs/saving.md")]
mod saving {}

#[doc = include_str!("../docs/testing.md")]
mod testing {}

#[doc = include_str!("../docs/migrating.md")]
mod migrating {}

#[doc = include_str!("../docs/diagrams.md")]
mod diagrams {}

#[doc = include_str!("../docs/recipes/screens.md")]
mod recipes_screens {}

#[doc = include_str!("../docs/recipes/characters.md")]
mod recipes_characters {}

#[doc = include_str!("../docs/recipes/structure.md")]
mod recipes_structure {}
