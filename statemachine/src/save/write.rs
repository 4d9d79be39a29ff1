//! Writing a state.

use serde_core::ser::{Serialize, SerializeStruct, SerializeTupleVariant, Serializer};

use super::shape::{self, Shape, Variant};
use super::{MARK_NAME, Rules};

/// An enum as serde's derive writes it, which is format 1.
pub trait Derived {
    /// Calls the derive of its twin.
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

/// Stands in for a twin's own `serialize`, which serde leaves out when it reports a mistake such as
/// `#[serde(rename = 1)]`. Without it rustc would add "no associated item named `serialize`".
pub trait Underived {
    /// Is never part of a program that compiles.
    fn serialize<M, S: Serializer>(_: &M, _: S) -> Result<S::Ok, S::Error> {
        unreachable!()
    }
}

impl<Twin> Underived for Twin {}

/// Writes a state in format 2.
pub fn write_state<S: Serializer>(
    state: &impl Derived,
    rules: Rules,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let state = AsDerived(state);
    let Some(Shape::Variant(variant)) = shape::of(&state) else {
        // The state is skipped, and serde has the words for that.
        return state.serialize(serializer);
    };
    let Variant { enum_name, index, name, unit_struct } = variant;
    if !serializer.is_human_readable() {
        let mut marked =
            serializer.serialize_tuple_variant(enum_name, rules.mark(), MARK_NAME, 2)?;
        marked.serialize_field(name)?;
        // With its position, unused as that is, since bitcode keeps one type for each position.
        marked.serialize_field(&state)?;
        marked.end()
    } else if let Some(unit_struct) = unit_struct {
        serializer.serialize_newtype_variant(enum_name, index, name, &EmptyStruct(unit_struct))
    } else {
        state.serialize(serializer)
    }
}

struct AsDerived<'a, M>(&'a M);

impl<M: Derived> Serialize for AsDerived<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(serializer)
    }
}

struct EmptyStruct(&'static str);

impl Serialize for EmptyStruct {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_struct(self.0, 0)?.end()
    }
}
