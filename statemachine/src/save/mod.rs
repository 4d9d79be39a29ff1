//! How one state is stored: the format in `docs/saving.md`.
//!
//! serde's derives do the work, on a hidden twin of the user's enum. This module stands between
//! them and the format, to change two things:
//!
//! - A binary format may know a variant or a field only by its position, which an update can give
//!   to another. So there each state is *marked*: put in a variant that no state has, with the
//!   hashes of its own name and its fields' names.
//! - In a text format, a state without fields is an empty struct, so that it can gain some.
//!
//! Reading accepts all forms in any format. serde calls whatever it has buffered human-readable,
//! as for a `flatten` field, so a binary save can arrive as text.

mod id;
mod layout;
mod mark;
mod name;
mod read;
mod write;

pub use id::{read_id, write_id};
pub(crate) use read::{Reading, take};
pub use read::{read_fields, read_state};
pub use write::{Derived, Underived, write_state};

/// What the macro knows of an enum whose variants are stored by serde's default tagging.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Those of the positions 254 and 255 that hold a state which can be saved.
    pub taken_positions: &'static [u32],
    /// Whether a state without fields refuses those of an older save.
    pub deny_unknown_fields: bool,
}
