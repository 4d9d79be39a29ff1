//! Writing a state in a binary format.

use serde_core::ser::{
    Error, Serialize, SerializeStruct, SerializeTuple, SerializeTupleVariant, Serializer,
};

use super::Shape;
use super::refuse::refuse;
use crate::save::Rules;
use crate::save::layout::{Layout, PARTS_OF_A_FIELD, holds};
use crate::save::mark::Mark;
use crate::save::name::{Name, hash};

const MARK: Mark = Mark::V3;

#[derive(Clone, Copy)]
pub struct Variant {
    pub enum_name: Name,
    pub position: u32,
    pub name: Name,
}

pub fn write<T: Serialize + ?Sized, S: Serializer>(
    variant: Variant,
    state: &T,
    rules: Rules,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let (mut marked, layout) = begin(variant, Shape::of(state, false), rules, serializer)?;
    marked.serialize_field(&InVariant(variant, Contents { state, layout }))?;
    marked.end()
}

/// Writes all that comes before the state. It is compiled once, not for each state.
fn begin<S: Serializer>(
    Variant { enum_name, name, .. }: Variant,
    shape: Shape,
    rules: Rules,
    serializer: S,
) -> Result<(S::SerializeTupleVariant, Layout), S::Error> {
    let layout = match shape {
        Shape::Unit | Shape::UnitStruct(_) => Layout::Unit,
        Shape::Map => Layout::Map,
        Shape::Struct { fields } => Layout::Fields(fields.try_into().map_err(Error::custom)?),
        Shape::F32 | Shape::F64 | Shape::UnitVariant(_) | Shape::Other => Layout::Value,
    };
    let position = MARK.position(rules);
    let mut marked =
        serializer.serialize_tuple_variant(enum_name, position, MARK.name(), MARK.parts())?;
    marked.serialize_field(&layout)?;
    marked.serialize_field(&hash(name))?;
    Ok((marked, layout))
}

/// Nobody reads the variant's position, but bitcode keeps one type for each.
struct InVariant<T>(Variant, T);

impl<T: Serialize> Serialize for InVariant<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Variant { enum_name, position, name }, contents) = self;
        // A 255th state stands behind the two that are skipped for the marks, and must fit a byte.
        let position = position - u32::from(*position > MARK.near());
        serializer.serialize_newtype_variant(enum_name, position, name, contents)
    }
}

struct Contents<'a, T: ?Sized> {
    state: &'a T,
    layout: Layout,
}

impl<T: Serialize + ?Sized> Serialize for Contents<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.layout {
            Layout::Unit => serializer.serialize_unit(),
            Layout::Map | Layout::Value => self.state.serialize(serializer),
            Layout::Fields(count) => {
                let count = usize::from(count);
                let parts = serializer.serialize_tuple(count * PARTS_OF_A_FIELD)?;
                self.state.serialize(FieldWriter { parts, count, written: 0 })
            }
        }
    }
}

/// Takes the struct that a state writes.
struct FieldWriter<P> {
    parts: P,
    count: usize,
    written: usize,
}

impl<P: SerializeTuple> Serializer for FieldWriter<P> {
    type Ok = P::Ok;
    type Error = P::Error;
    type SerializeStruct = Self;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, P::Error> {
        Ok(self)
    }

    refuse!();
    refuse! {
        serialize_f32(f32) -> Ok;
        serialize_f64(f64) -> Ok;
        serialize_unit() -> Ok;
        serialize_unit_struct(Name) -> Ok;
        serialize_unit_variant(Name, u32, Name) -> Ok;
        serialize_newtype_variant<T: Serialize>(Name, u32, Name, &T) -> Ok;
        serialize_map(Option<usize>) -> SerializeMap;
    }
}

impl<P: SerializeTuple> SerializeStruct for FieldWriter<P> {
    type Ok = P::Ok;
    type Error = P::Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: Name,
        value: &T,
    ) -> Result<(), P::Error> {
        self.written += 1;
        self.parts.serialize_element(&hash(name))?;
        self.parts.serialize_element(&FieldName(name, Shape::of(value, false)))?;
        self.parts.serialize_element(value)
    }

    fn end(self) -> Result<P::Ok, P::Error> {
        let Self { parts, count, written } = self;
        if written != count {
            // bincode lets a hand-written impl miscount, but this save would not load.
            return Err(Error::custom(format_args!(
                "a state's `Serialize` announced {count} fields, and wrote {written}"
            )));
        }
        parts.end()
    }
}

struct FieldName(Name, Shape);

impl Serialize for FieldName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let position = match self.1 {
            Shape::F32 => holds::F32,
            Shape::F64 => holds::F64,
            _ => holds::OTHER,
        };
        serializer.serialize_unit_variant("Field", position, self.0)
    }
}
