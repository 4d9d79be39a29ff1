//! Reading what a variant holds. In text, a unit and a struct without fields are the same.

use core::{fmt, iter};

use serde_core::de::value::MapDeserializer;
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess,
    Unexpected, Visitor,
};

/// The `deserialize_with` of a state in an enum that has a `tag`.
pub fn read_fields<
    'de,
    const DENY_UNKNOWN_FIELDS: bool,
    T: Deserialize<'de>,
    D: Deserializer<'de>,
>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::deserialize(Fields { deserializer, deny_unknown_fields: DENY_UNKNOWN_FIELDS })
}

pub struct Fields<D> {
    pub deserializer: D,
    pub deny_unknown_fields: bool,
}

type Name = &'static str;

macro_rules! forward {
    ($($method:ident($($param:ident: $Param:ty),*))*) => {
        $(fn $method<V: Visitor<'de>>(
            self,
            $($param: $Param,)*
            visitor: V,
        ) -> Result<V::Value, D::Error> {
            self.deserializer.$method($($param,)* visitor)
        })*
    };
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Fields<D> {
    type Error = D::Error;

    fn is_human_readable(&self) -> bool {
        self.deserializer.is_human_readable()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: Name,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        if self.is_human_readable() {
            let deny_unknown_fields = self.deny_unknown_fields;
            self.deserializer.deserialize_any(WantsNoFields { deny_unknown_fields })?;
            visitor.visit_unit()
        } else {
            self.deserializer.deserialize_unit_struct(name, visitor)
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        if self.is_human_readable() {
            self.deserialize_unit_struct("", visitor)
        } else {
            self.deserializer.deserialize_unit(visitor)
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: Name,
        fields: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        if self.is_human_readable() {
            // This also keeps RON from checking the struct's name, which no `alias` would mend.
            self.deserializer.deserialize_any(WantsFields(visitor))
        } else {
            self.deserializer.deserialize_struct(name, fields, visitor)
        }
    }

    forward! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_bool()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_char() deserialize_str()
        deserialize_string() deserialize_bytes() deserialize_byte_buf() deserialize_option()
        deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_newtype_struct(name: Name) deserialize_tuple_struct(name: Name, len: usize)
        deserialize_enum(name: Name, variants: &'static [Name])
    }
}

/// Reads a state without fields, where no type stands for it.
pub struct NoFields;

impl<'de> DeserializeSeed<'de> for NoFields {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_unit_struct("", IgnoredAny).map(drop)
    }
}

/// A struct's visitor, which then takes a unit too.
struct WantsFields<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for WantsFields<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(fields)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(fields)
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_map(MapDeserializer::new(iter::empty::<((), ())>()))
    }
}

/// Takes a unit or a struct. It is one type for all states, so that it is compiled only once.
struct WantsNoFields {
    deny_unknown_fields: bool,
}

impl<'de> Visitor<'de> for WantsNoFields {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state without fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        if self.deny_unknown_fields {
            fields.next_key_seed(UnknownField).map(drop)
        } else {
            IgnoredAny.visit_map(fields).map(drop)
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        match fields.next_element()? {
            Some(IgnoredAny) => Err(Error::invalid_type(Unexpected::Seq, &self)),
            None => Ok(()),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    /// Format 1 in RON with the names of structs, for a state named `None`.
    fn visit_none<E: Error>(self) -> Result<(), E> {
        Ok(())
    }
}

/// Refuses a field by its name.
struct UnknownField;

impl<'de> DeserializeSeed<'de> for UnknownField {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for UnknownField {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no fields")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        Err(E::unknown_field(name, &[]))
    }
}
