//! Reading a state as its own impl wrote it. In text, a unit and a struct without fields are the
//! same.

use core::cell::Cell;
use core::{fmt, iter};

use serde_core::de::value::{MapDeserializer, UnitDeserializer};
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};

use super::found::Stored;
use super::no_fields::WantsNoFields;
use super::take;
use crate::save::layout::Layout;
use crate::save::name::Name;

/// The `deserialize_with` of a state in an enum that has a `tag`.
pub fn read_fields<
    'de,
    const DENY_UNKNOWN_FIELDS: bool,
    T: Deserialize<'de>,
    D: Deserializer<'de>,
>(
    deserializer: D,
) -> Result<T, D::Error> {
    let manner = Manner { deny_unknown_fields: DENY_UNKNOWN_FIELDS, was_empty: &Cell::new(false) };
    T::deserialize(Fields::new(deserializer, manner)).or_else(|error| {
        if manner.was_empty.get() {
            T::deserialize(Fields::new(UnitDeserializer::new(), manner))
        } else {
            Err(error)
        }
    })
}

#[derive(Clone, Copy)]
pub struct Manner<'a> {
    pub deny_unknown_fields: bool,
    /// Is set when a struct has refused an empty sequence, and should be read again from a unit.
    ///
    /// RON takes its own `Aim()` for a sequence, in which serde misses even an `Option`. That it is
    /// empty shows only once the struct's visitor is spent.
    pub was_empty: &'a Cell<bool>,
}

pub struct Fields<'a, D> {
    pub deserializer: D,
    pub stored: Option<Stored>,
    pub manner: Manner<'a>,
}

impl<'a, 'de, D: Deserializer<'de>> Fields<'a, D> {
    pub fn new(deserializer: D, manner: Manner<'a>) -> Self {
        Self { deserializer, stored: None, manner }
    }

    /// Whether a struct or a unit is to be read from whatever the format finds.
    fn asks_the_format(&self) -> Result<bool, D::Error> {
        match self.stored {
            Some(stored @ Stored { layout: Some(Layout::Value), .. }) => Err(Error::custom(
                format_args!("{stored} was saved as a value without named fields"),
            )),
            Some(Stored { layout: Some(Layout::Map), .. }) => Ok(true),
            _ => Ok(self.is_human_readable()),
        }
    }

    fn skip_fields<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let deny_unknown_fields = self.manner.deny_unknown_fields;
        self.deserializer.deserialize_any(WantsNoFields { deny_unknown_fields })?;
        visitor.visit_unit()
    }

    fn find_fields<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let was_empty = self.manner.was_empty;
        let mut slot = None;
        // This also keeps RON from checking the struct's name, which no `alias` would mend.
        self.deserializer.deserialize_any(WantsFields { visitor, slot: &mut slot, was_empty })?;
        take(&mut slot)
    }
}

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

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Fields<'_, D> {
    type Error = D::Error;

    fn is_human_readable(&self) -> bool {
        self.deserializer.is_human_readable()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: Name,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        if self.asks_the_format()? {
            self.skip_fields(visitor)
        } else {
            self.deserializer.deserialize_unit_struct(name, visitor)
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        if self.asks_the_format()? {
            self.skip_fields(visitor)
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
        if self.asks_the_format()? {
            self.find_fields(visitor)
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

/// A struct's visitor, which then takes a unit too.
struct WantsFields<'a, V, Value> {
    visitor: V,
    slot: &'a mut Option<Value>,
    was_empty: &'a Cell<bool>,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for WantsFields<'_, V, V::Value> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        self.visitor.visit_map(fields).map(|state| *self.slot = Some(state))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        let mut fields = Watched { fields, is_empty: None };
        let result = self.visitor.visit_seq(&mut fields).map(|state| *self.slot = Some(state));
        if result.is_err() && fields.is_empty == Some(true) {
            // The format must go on to the end of the sequence.
            self.was_empty.set(true);
            return Ok(());
        }
        result
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.visit_map(MapDeserializer::new(iter::empty::<((), ())>()))
    }
}

/// A sequence that notes whether it has a first element.
struct Watched<A> {
    fields: A,
    is_empty: Option<bool>,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Watched<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        let field = self.fields.next_element_seed(seed);
        self.is_empty.get_or_insert(matches!(field, Ok(None)));
        field
    }
}
