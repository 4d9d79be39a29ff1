//! Reading a state, marked or not.
//!
//! The derived impl asks a [`Reader`] for an enum. That finds out which state is stored, takes off
//! any mark, and shows the impl the variant as [`Found`].

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::value::UnitDeserializer;
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, IntoDeserializer, SeqAccess,
    Unexpected, VariantAccess, Visitor,
};

use super::fields::{Fields, NoFields};
use super::key::{Key, Keys, StaleKey, StoredName};
use super::{OTHER, Rules};

/// The states of one save, which are all marked or all not.
///
/// Once a state has lost a field, a positional format takes that field's bytes for the next state.
/// They might well be the position of one, but hardly a mark and a name.
pub struct Reading<Twin> {
    /// `None` for an enum whose own impl says how it is tagged.
    rules: Option<Rules>,
    are_marked: Option<bool>,
    twin: PhantomData<Twin>,
}

impl<Twin> Reading<Twin> {
    pub const fn new(rules: Option<Rules>) -> Self {
        Self { rules, are_marked: None, twin: PhantomData }
    }
}

impl<'de, Twin: Deserialize<'de>> DeserializeSeed<'de> for &mut Reading<Twin> {
    type Value = Twin;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Twin, D::Error> {
        let are_marked = &mut self.are_marked;
        match self.rules {
            Some(rules) => Twin::deserialize(Reader { deserializer, rules, are_marked }),
            None => Twin::deserialize(deserializer),
        }
    }
}

/// Reads a state by itself.
pub fn read_state<'de, Twin: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    rules: Option<Rules>,
) -> Result<Twin, D::Error> {
    Reading::new(rules).deserialize(deserializer)
}

struct Reader<'a, D> {
    deserializer: D,
    rules: Rules,
    are_marked: &'a mut Option<bool>,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Reader<'_, D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        enum_name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let keys = Keys { names, rules: self.rules };
        let is_text = self.deserializer.is_human_readable();
        let request = Request { visitor, enum_name, keys, is_text };
        self.deserializer.deserialize_enum(enum_name, names, Element(request, self.are_marked))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserializer.deserialize_any(visitor)
    }

    serde_core::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// What the derived impl has asked for.
struct Request<V> {
    visitor: V,
    enum_name: &'static str,
    keys: Keys,
    is_text: bool,
}

impl<'de, V: Visitor<'de>> Request<V> {
    fn answer<A: VariantAccess<'de>>(self, key: Key, variant: A) -> Result<V::Value, A::Error> {
        let Self { is_text, keys: Keys { rules, .. }, .. } = self;
        self.visitor.visit_enum(Found { key, variant, is_text, rules })
    }
}

/// Visits a stored state.
struct Element<'a, V>(Request<V>, &'a mut Option<bool>);

impl<'de, V: Visitor<'de>> Visitor<'de> for Element<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.visitor.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, element: A) -> Result<V::Value, A::Error> {
        let Self(request, are_marked) = self;
        let (key, variant) = element.variant_seed(request.keys)?;
        let is_marked = key == Key::Mark;
        if *are_marked.get_or_insert(is_marked) != is_marked {
            Err(Error::custom(
                "only some of the states are stored by name: \
                 the save is damaged, or a state's fields have changed",
            ))
        } else if is_marked {
            variant.tuple_variant(2, Marked(request))
        } else {
            request.answer(key, variant)
        }
    }
}

/// Visits what a mark holds.
struct Marked<V>(Request<V>);

const MARKED: &str = "a state's name and the state";

impl<'de, V: Visitor<'de>> Visitor<'de> for Marked<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MARKED)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<V::Value, A::Error> {
        let key = pair.next_element_seed(StoredName(self.0.keys))?;
        let key = key.ok_or_else(|| Error::invalid_length(0, &MARKED))?;
        pair.next_element_seed(Named(self.0, key))?.ok_or_else(|| Error::invalid_length(1, &MARKED))
    }
}

/// Visits the state in a mark, whose name is known.
struct Named<V>(Request<V>, Key);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Named<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        deserializer.deserialize_enum(self.0.enum_name, self.0.keys.names, self)
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Named<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.visitor.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, element: A) -> Result<V::Value, A::Error> {
        let ((), variant) = element.variant_seed(StaleKey)?;
        self.0.answer(self.1, variant)
    }
}

struct Found<A> {
    key: Key,
    variant: A,
    is_text: bool,
    rules: Rules,
}

impl<'de, A: VariantAccess<'de>> EnumAccess<'de> for Found<A> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<K: DeserializeSeed<'de>>(self, seed: K) -> Result<(K::Value, Self), A::Error> {
        let variant = match self.key {
            Key::Name(name) => seed.deserialize(name.into_deserializer()),
            Key::Position(position) => seed.deserialize(position.into_deserializer()),
            Key::Mark => Err(Error::invalid_value(Unexpected::Other("second mark"), &MARKED)),
        };
        Ok((variant?, self))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Found<A> {
    type Error = A::Error;

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, A::Error> {
        let mut contents = Contents { seed: Some(seed), rules: self.rules };
        match self.variant.newtype_variant_seed(&mut contents) {
            // There is nothing but the name, which is how a plain enum stores a unit variant.
            Err(error) if self.is_text && contents.seed.is_some() => {
                contents.deserialize(UnitDeserializer::<A::Error>::new()).map_err(|_| error)
            }
            result => result,
        }
    }

    /// For a state whose one field is skipped, and for `other`.
    fn unit_variant(self) -> Result<(), A::Error> {
        if self.is_text || self.key == Key::Name(OTHER) {
            self.newtype_variant_seed(NoFields)
        } else {
            self.variant.unit_variant()
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.variant.tuple_variant(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.variant.struct_variant(fields, visitor)
    }
}

/// Reads what a variant holds. The seed stays if the format never gets that far.
struct Contents<T> {
    seed: Option<T>,
    rules: Rules,
}

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for &mut Contents<T> {
    type Value = T::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T::Value, D::Error> {
        let seed = self.seed.take().expect("a variant is read once");
        seed.deserialize(Fields {
            deserializer,
            deny_unknown_fields: self.rules.deny_unknown_fields,
        })
    }
}
