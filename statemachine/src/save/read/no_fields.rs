//! Reading a state without fields, which may have had some when it was saved.

use core::fmt;

use serde_core::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};

/// Reads a state without fields, where no type stands for it.
pub struct NoFields;

impl<'de> DeserializeSeed<'de> for NoFields {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_unit_struct("", IgnoredAny).map(drop)
    }
}

/// Takes a unit or a struct. It is one type for all states, so that it is compiled only once.
pub struct WantsNoFields {
    pub deny_unknown_fields: bool,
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

    /// Version 1 in RON with the names of structs, for a state named `None`.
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
