//! Asks a value how serde would write it, and writes nothing.

use core::error;
use core::fmt::{self, Display};

use serde_core::ser::{Error, Impossible, Serialize, Serializer};

pub enum Shape {
    UnitStruct(&'static str),
    Variant(Variant),
}

pub struct Variant {
    pub enum_name: &'static str,
    pub index: u32,
    pub name: &'static str,
    /// The name of the unit struct that it holds, if it holds one.
    pub unit_struct: Option<&'static str>,
}

/// `None` for any other shape, and for a value that refuses to be written.
pub fn of(value: &(impl Serialize + ?Sized)) -> Option<Shape> {
    value.serialize(Probe).ok()
}

struct Probe;

#[derive(Debug)]
struct OtherShape;

impl Display for OtherShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("neither a unit struct nor a variant")
    }
}

impl error::Error for OtherShape {}

impl Error for OtherShape {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

type Name = &'static str;
type Never = Impossible<Shape, OtherShape>;

macro_rules! other_shapes {
    ($($method:ident $(<$T:ident: $Bound:path>)? ($($param:ty),*) -> $Ok:ty;)*) => {
        $(fn $method $(<$T: $Bound + ?Sized>)? (self, $(_: $param),*) -> Result<$Ok, OtherShape> {
            Err(OtherShape)
        })*
    };
}

impl Serializer for Probe {
    type Ok = Shape;
    type Error = OtherShape;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn serialize_unit_struct(self, name: Name) -> Result<Shape, OtherShape> {
        Ok(Shape::UnitStruct(name))
    }

    fn serialize_unit_variant(
        self,
        enum_name: Name,
        index: u32,
        name: Name,
    ) -> Result<Shape, OtherShape> {
        Ok(Shape::Variant(Variant { enum_name, index, name, unit_struct: None }))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        enum_name: Name,
        index: u32,
        name: Name,
        value: &T,
    ) -> Result<Shape, OtherShape> {
        // A type with data may write a unit struct and still expect no map back, as an untagged
        // enum does. And its `serialize` should run only once.
        let unit_struct = match (size_of_val(value) == 0).then(|| of(value)) {
            Some(Some(Shape::UnitStruct(name))) => Some(name),
            _ => None,
        };
        Ok(Shape::Variant(Variant { enum_name, index, name, unit_struct }))
    }

    other_shapes! {
        serialize_bool(bool) -> Shape;
        serialize_i8(i8) -> Shape;
        serialize_i16(i16) -> Shape;
        serialize_i32(i32) -> Shape;
        serialize_i64(i64) -> Shape;
        serialize_u8(u8) -> Shape;
        serialize_u16(u16) -> Shape;
        serialize_u32(u32) -> Shape;
        serialize_u64(u64) -> Shape;
        serialize_f32(f32) -> Shape;
        serialize_f64(f64) -> Shape;
        serialize_char(char) -> Shape;
        serialize_str(&str) -> Shape;
        serialize_bytes(&[u8]) -> Shape;
        serialize_unit() -> Shape;
        serialize_none() -> Shape;
        serialize_some<T: Serialize>(&T) -> Shape;
        serialize_newtype_struct<T: Serialize>(Name, &T) -> Shape;
        collect_str<T: Display>(&T) -> Shape;
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct(Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }
}
