//! Shows a stored state to the twin's derived impl, as a variant.

use core::cell::Cell;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use serde_core::de::value::{EnumAccessDeserializer, UnitDeserializer};
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, IntoDeserializer, Unexpected,
    VariantAccess, Visitor,
};

use super::by_name::ByName;
use super::fields::{Fields, Manner};
use super::key::{Key, OTHER};
use super::no_fields::NoFields;
use super::{Request, fill, take};
use crate::save::layout::Layout;
use crate::save::name::Name;

/// What a save says of a state before its fields.
#[derive(Clone, Copy)]
pub struct Stored {
    pub key: Key,
    /// `None` in text, and before version 3.
    pub layout: Option<Layout>,
}

/// The subject of an error.
impl Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key {
            Key::Name(OTHER) => f.write_str("a state that is gone"),
            Key::Name(name) => write!(f, "the state `{name}`"),
            Key::Position(position) => write!(f, "the state at position {position}"),
        }
    }
}

pub fn read<'de, Twin: Deserialize<'de>, A: VariantAccess<'de>>(
    Request { rules, is_text, slot, .. }: Request<'_, Twin>,
    stored: Stored,
    variant: A,
) -> Result<(), A::Error> {
    let was_empty = Cell::new(false);
    let manner = Manner { deny_unknown_fields: rules.deny_unknown_fields, was_empty: &was_empty };
    let mut read = |variant| {
        let found = Found { stored, variant, is_text, manner };
        fill(slot, PhantomData, EnumAccessDeserializer::new(found))
    };
    match read(Some(variant)) {
        Err(_) if was_empty.take() => read(None),
        result => result,
    }
}

struct Found<'a, A> {
    stored: Stored,
    /// `None` if it has been read already, and held no fields.
    variant: Option<A>,
    is_text: bool,
    manner: Manner<'a>,
}

impl<'de, A: VariantAccess<'de>> EnumAccess<'de> for Found<'_, A> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<K: DeserializeSeed<'de>>(self, seed: K) -> Result<(K::Value, Self), A::Error> {
        let variant = match self.stored.key {
            Key::Name(name) => seed.deserialize(name.into_deserializer()),
            Key::Position(position) => seed.deserialize(position.into_deserializer()),
        };
        variant.map(|variant| (variant, self))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Found<'_, A> {
    type Error = A::Error;

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, A::Error> {
        let Self { stored, variant, is_text, manner } = self;
        let mut slot = None;
        let mut contents = Contents { seed: Some(seed), slot: &mut slot, stored, manner };
        let result = match variant {
            Some(variant) => variant.newtype_variant_seed(&mut contents),
            None => contents.read_unit(),
        };
        if let Err(error) = result {
            // There may be nothing but the name, which is how a plain enum stores a unit variant.
            let is_bare = is_text && contents.seed.is_some();
            if !is_bare || contents.read_unit::<A::Error>().is_err() {
                return Err(error);
            }
        }
        take(&mut slot)
    }

    /// For a state whose one field is skipped, and for `other`.
    fn unit_variant(self) -> Result<(), A::Error> {
        let Stored { key, layout } = self.stored;
        if self.is_text || layout.is_some() || key == Key::Name(OTHER) {
            self.newtype_variant_seed(NoFields)
        } else {
            self.variant.map_or(Ok(()), A::unit_variant)
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, A::Error> {
        Err(Error::invalid_type(Unexpected::NewtypeVariant, &visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        Err(Error::invalid_type(Unexpected::NewtypeVariant, &visitor))
    }
}

/// Reads what a variant holds.
struct Contents<'a, T, Value> {
    /// It stays if the format never gets as far as the contents.
    seed: Option<T>,
    slot: &'a mut Option<Value>,
    stored: Stored,
    manner: Manner<'a>,
}

impl<'de, T: DeserializeSeed<'de>> Contents<'_, T, T::Value> {
    fn read<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        fill(self.slot, self.seed.take().expect("a variant is read once"), deserializer)
    }

    fn read_unit<E: Error>(&mut self) -> Result<(), E> {
        self.read(Fields::new(UnitDeserializer::new(), self.manner))
    }
}

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for &mut Contents<'_, T, T::Value> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let (stored, manner) = (self.stored, self.manner);
        let result = match stored.layout {
            Some(Layout::Unit) => <()>::deserialize(deserializer).and_then(|()| self.read_unit()),
            Some(Layout::Fields(count)) => {
                self.read(ByName { deserializer, count, stored, manner })
            }
            Some(Layout::Map | Layout::Value) | None => {
                self.read(Fields { deserializer, stored: Some(stored), manner })
            }
        };
        // The format must go on to the end of the variant, before the state is read again.
        if manner.was_empty.get() { Ok(()) } else { result }
    }
}
