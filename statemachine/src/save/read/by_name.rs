//! Reading the fields of version 3, which a state's impl sees as a map from their names.

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::fields::Manner;
use super::float::{Float, Width};
use super::found::Stored;
use super::no_fields::WantsNoFields;
use super::{part, take};
use crate::save::layout::{PARTS_OF_A_FIELD, holds};
use crate::save::name::{Hashed, Name};

pub struct ByName<'a, D> {
    pub deserializer: D,
    pub count: u16,
    pub stored: Stored,
    pub manner: Manner<'a>,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ByName<'_, D> {
    type Error = D::Error;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: Name,
        names: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let mut slot = None;
        let as_map = AsMap { visitor, names, stored: self.stored, slot: &mut slot };
        self.deserializer.deserialize_tuple(usize::from(self.count) * PARTS_OF_A_FIELD, as_map)?;
        take(&mut slot)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let deny_unknown_fields = self.manner.deny_unknown_fields;
        self.deserialize_any(WantsNoFields { deny_unknown_fields })?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: Name,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_struct("", &[], visitor)
    }

    serde_core::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Visits the tuple of all the fields' parts.
struct AsMap<'a, V, T> {
    visitor: V,
    names: &'static [Name],
    stored: Stored,
    slot: &'a mut Option<T>,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AsMap<'_, V, V::Value> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<(), A::Error> {
        let Self { visitor, names, stored, slot } = self;
        visitor
            .visit_map(Entries { parts, names, stored, holds: None })
            .map(|state| *slot = Some(state))
    }
}

struct Entries<A> {
    parts: A,
    names: &'static [Name],
    stored: Stored,
    /// The position of the last field's variant. A format without it converts floats by itself.
    holds: Option<u64>,
}

impl<'de, A: SeqAccess<'de>> Entries<A> {
    /// The last field's value, if that is a float.
    fn float(&mut self) -> Result<Option<Float<A::Error>>, A::Error> {
        let value = match self.holds.take().map(u32::try_from) {
            Some(Ok(holds::F32)) => Width::F32(part(&mut self.parts, PhantomData)?),
            Some(Ok(holds::F64)) => Width::F64(part(&mut self.parts, PhantomData)?),
            _ => return Ok(None),
        };
        Ok(Some(Float(value, PhantomData)))
    }
}

impl<'de, A: SeqAccess<'de>> MapAccess<'de> for Entries<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(hash) = self.parts.next_element()? else { return Ok(None) };
        let name = Hashed { hash, names: self.names, seed, position: &mut self.holds };
        match part(&mut self.parts, FieldName(name))? {
            None => Err(Error::custom(format_args!(
                "{} was saved with a field that nothing reads now, and this format cannot skip it",
                self.stored
            ))),
            key => Ok(key),
        }
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, A::Error> {
        match self.float()? {
            Some(float) => seed.deserialize(float),
            None => part(&mut self.parts, seed),
        }
    }
}

/// Reads the unit variant that has a field's name.
struct FieldName<'a, K>(Hashed<'a, K>);

impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for FieldName<'_, K> {
    type Value = Option<K::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_enum("Field", self.0.names, self)
    }
}

impl<'de, K: DeserializeSeed<'de>> Visitor<'de> for FieldName<'_, K> {
    type Value = Option<K::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, name: A) -> Result<Self::Value, A::Error> {
        let (key, variant) = name.variant_seed(self.0)?;
        variant.unit_variant().map(|()| key)
    }
}
