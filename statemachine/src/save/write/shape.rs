//! Asks a value how serde would begin to write it, and writes nothing.

use core::convert::Infallible;
use core::error;
use core::fmt::{self, Display};

use serde_core::{Serialize, Serializer, de, ser};

use super::refuse::refuse;
use crate::save::name::Name;

pub enum Shape {
    F32,
    F64,
    Unit,
    UnitStruct(Name),
    UnitVariant(Name),
    Map,
    Struct { fields: usize },
    Other,
}

impl Shape {
    /// A value that refuses to be written is `Other`, and can give its reason to the real format.
    pub fn of(value: &(impl Serialize + ?Sized), is_text: bool) -> Self {
        let mut shape = Self::Other;
        let Err(Stop) = value.serialize(Probe { shape: &mut shape, is_text });
        shape
    }
}

/// Ends a call of serde's that was made only to see how it begins.
#[derive(Debug)]
pub struct Stop;

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("only the shape was asked for")
    }
}

impl error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

impl de::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

struct Probe<'a> {
    shape: &'a mut Shape,
    is_text: bool,
}

impl Probe<'_> {
    fn found<T>(self, shape: Shape) -> Result<T, Stop> {
        *self.shape = shape;
        Err(Stop)
    }
}

impl Serializer for Probe<'_> {
    type Ok = Infallible;
    type Error = Stop;
    type SerializeStruct = Self::SerializeSeq;

    fn is_human_readable(&self) -> bool {
        self.is_text
    }

    fn serialize_f32(self, _: f32) -> Result<Infallible, Stop> {
        self.found(Shape::F32)
    }

    fn serialize_f64(self, _: f64) -> Result<Infallible, Stop> {
        self.found(Shape::F64)
    }

    fn serialize_unit(self) -> Result<Infallible, Stop> {
        self.found(Shape::Unit)
    }

    fn serialize_unit_struct(self, name: Name) -> Result<Infallible, Stop> {
        self.found(Shape::UnitStruct(name))
    }

    fn serialize_unit_variant(self, _: Name, _: u32, name: Name) -> Result<Infallible, Stop> {
        self.found(Shape::UnitVariant(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Stop> {
        self.found(Shape::Map)
    }

    fn serialize_struct(self, _: Name, fields: usize) -> Result<Self::SerializeStruct, Stop> {
        self.found(Shape::Struct { fields })
    }

    refuse!();
    refuse! { serialize_newtype_variant<T: Serialize>(Name, u32, Name, &T) -> Ok; }
}
