//! How one state is stored: version 2 of the format in `docs/saving.md`.
//!
//! serde's derives do the work, on a hidden twin of the user's enum. This module stands between
//! them and the format, to change two things:
//!
//! - A binary format may know a variant only by its position, which an update can give to another
//!   state. So there each state is *marked*: put in a variant that no state has, beside its name.
//! - In a text format, a state without fields is an empty struct, so that it can gain some.
//!
//! Reading accepts all forms in any format. serde calls whatever it has buffered human-readable,
//! as for a `flatten` field, so a binary save can arrive as text.

mod fields;
mod id;
mod key;
mod read;
mod shape;
mod write;

pub use fields::read_fields;
pub use id::{read_id, write_id};
pub(crate) use read::Reading;
pub use read::read_state;
pub use write::{Derived, Underived, write_state};

/// The position of the variant that marks a state. bitcode takes none that is higher.
const MARK: u32 = 255;

/// The same, for a machine with a state at [`MARK`], which saves in format 1 may hold.
const FAR_MARK: u32 = 0xFFFF;

/// That variant's name, for the binary formats that store names.
const MARK_NAME: &str = "@v2";

/// The name that the macro gives to the twin's `#[serde(other)]` variant.
const OTHER: &str = "@other";

/// What the macro knows of an enum whose variants are stored by serde's default tagging.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Whether its 256th state exists, and can be saved.
    pub fills_a_byte: bool,
    /// Whether a state without fields refuses those of an older save.
    pub deny_unknown_fields: bool,
}

impl Rules {
    fn mark(self) -> u32 {
        if self.fills_a_byte { FAR_MARK } else { MARK }
    }
}
