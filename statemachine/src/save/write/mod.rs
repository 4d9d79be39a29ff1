//! Writing a state.

mod marked;
mod refuse;
mod shape;

use serde_core::ser::{Serialize, SerializeStruct, Serializer};

use marked::Variant;
use refuse::refuse;
pub use shape::{Shape, Stop};

use super::Rules;
use super::name::Name;

/// An enum as serde's derive writes it, which is version 1.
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

/// Writes a state in the latest version.
pub fn write_state<S: Serializer>(
    state: &impl Derived,
    rules: Rules,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    state.write(StateWriter { serializer, rules })
}

/// Takes the variant that the derive writes.
struct StateWriter<S> {
    serializer: S,
    rules: Rules,
}

impl<S: Serializer> Serializer for StateWriter<S> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeStruct = Self::SerializeSeq;

    /// For a state whose one field is skipped.
    fn serialize_unit_variant(
        self,
        enum_name: Name,
        position: u32,
        name: Name,
    ) -> Result<S::Ok, S::Error> {
        if self.serializer.is_human_readable() {
            self.serializer.serialize_unit_variant(enum_name, position, name)
        } else {
            self.serialize_newtype_variant(enum_name, position, name, &())
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        enum_name: Name,
        position: u32,
        name: Name,
        state: &T,
    ) -> Result<S::Ok, S::Error> {
        let Self { serializer, rules } = self;
        if !serializer.is_human_readable() {
            return marked::write(Variant { enum_name, position, name }, state, rules, serializer);
        }
        // A type with data may write a unit struct and still expect no map back, as an untagged
        // enum does.
        match (size_of_val(state) == 0).then(|| Shape::of(state, true)) {
            Some(Shape::UnitStruct(unit)) => {
                serializer.serialize_newtype_variant(enum_name, position, name, &EmptyStruct(unit))
            }
            _ => serializer.serialize_newtype_variant(enum_name, position, name, state),
        }
    }

    refuse!();
    refuse! {
        serialize_f32(f32) -> Ok;
        serialize_f64(f64) -> Ok;
        serialize_unit() -> Ok;
        serialize_unit_struct(Name) -> Ok;
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_struct(Name, usize) -> SerializeStruct;
    }
}

struct EmptyStruct(Name);

impl Serialize for EmptyStruct {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_struct(self.0, 0)?.end()
    }
}
