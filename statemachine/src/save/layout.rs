//! What kind of value a state is stored as, which version 3 notes before the state.

use serde_core::de::{Deserialize, Deserializer, Error, Unexpected};
use serde_core::ser::{Serialize, Serializer};

/// The values that make up one field: the hash of its name, a unit variant of that name, and what
/// the field holds. The variant lets a format that stores names skip a field that is gone, and
/// serves a type that cannot list its fields beforehand, such as an enum with a `tag`.
pub const PARTS_OF_A_FIELD: usize = 3;

/// The position of that variant says whether the field holds a float, and how wide. So a timer's
/// `elapsed` can become an `f64`, as a long one should.
pub mod holds {
    pub const OTHER: u32 = 0;
    pub const F32: u32 = 1;
    pub const F64: u32 = 2;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// The state has no fields.
    Unit,
    /// The state writes itself as a map, as a struct with a `flatten` field does.
    Map,
    /// The state writes itself as anything else that is no struct.
    Value,
    /// One tuple holds the parts of this many fields.
    Fields(u16),
}

/// The number for a struct of no fields, to which each field adds one.
const FIELDS: u64 = 3;

/// It is a small `u64`, which is how bincode stores a length. If damage turns the mark into that of
/// version 2, the name that seems to follow is therefore short.
impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(match *self {
            Self::Unit => 0,
            Self::Map => 1,
            Self::Value => 2,
            Self::Fields(count) => FIELDS + u64::from(count),
        })
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            0 => Ok(Self::Unit),
            1 => Ok(Self::Map),
            2 => Ok(Self::Value),
            number => u16::try_from(number - FIELDS).map(Self::Fields).map_err(|_| {
                Error::invalid_value(Unexpected::Unsigned(number), &"the layout of a state")
            }),
        }
    }
}
