//! Reads an item of a stored stack, which is a state or the mark `has_begun(..)`.
//!
//! The mark poses as one more variant of the enum. A field beside the list would keep binary
//! formats from reading the scenes that were saved without it.

use std::fmt;

use bevy_reflect::serde::TypedReflectDeserializer;
use bevy_reflect::{PartialReflect, TypeRegistry, Typed};
use serde::de::value::EnumAccessDeserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, IntoDeserializer, VariantAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};

const NAME: &str = "has_begun";
const INDEX: u32 = u32::MAX;

pub struct Mark {
    pub enum_name: &'static str,
    pub has_begun: bool,
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_newtype_variant(self.enum_name, INDEX, NAME, &self.has_begun)
    }
}

pub enum Item {
    State(Box<dyn PartialReflect>),
    HasBegun(bool),
}

pub struct ItemSeed<'a> {
    state: TypedReflectDeserializer<'a>,
    enum_name: &'static str,
    variants: &'static [&'static str],
}

impl<'a> ItemSeed<'a> {
    pub fn of<M: Typed>(registry: &'a TypeRegistry) -> Self {
        Self {
            state: TypedReflectDeserializer::of::<M>(registry),
            enum_name: M::type_ident().unwrap_or_default(),
            variants: M::type_info().as_enum().map_or(&[], |info| info.variant_names()),
        }
    }
}

impl<'de> DeserializeSeed<'de> for ItemSeed<'_> {
    type Value = Item;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Item, D::Error> {
        from.deserialize_enum(self.enum_name, self.variants, self)
    }
}

impl<'de> Visitor<'de> for ItemSeed<'_> {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a state of `{}`", self.enum_name)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, item: A) -> Result<Item, A::Error> {
        let (tag, content) = item.variant_seed(TagSeed)?;
        let is_mark = match &tag {
            Tag::Index(index) => *index == u64::from(INDEX),
            Tag::Name(name) => name == NAME && !self.variants.contains(&NAME),
        };
        if is_mark {
            return content.newtype_variant().map(Item::HasBegun);
        }
        self.state
            .deserialize(EnumAccessDeserializer::new(Opened { tag, content }))
            .map(Item::State)
    }
}

enum Tag {
    Index(u64),
    Name(String),
}

struct TagSeed;

impl<'de> DeserializeSeed<'de> for TagSeed {
    type Value = Tag;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Tag, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for TagSeed {
    type Value = Tag;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name or the index of a state")
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Tag, E> {
        Ok(Tag::Index(index))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Tag, E> {
        Ok(Tag::Name(name.into()))
    }
}

/// A variant whose tag has been read already, for Bevy to read as a whole.
struct Opened<Content> {
    tag: Tag,
    content: Content,
}

impl<'de, Content: VariantAccess<'de>> EnumAccess<'de> for Opened<Content> {
    type Error = Content::Error;
    type Variant = Content;

    fn variant_seed<V: DeserializeSeed<'de>>(
        self,
        seed: V,
    ) -> Result<(V::Value, Content), Self::Error> {
        let tag: Result<_, Self::Error> = match self.tag {
            Tag::Index(index) => match u32::try_from(index) {
                Ok(index) => seed.deserialize(index.into_deserializer()),
                Err(error) => Err(Error::custom(error)),
            },
            Tag::Name(name) => seed.deserialize(name.into_deserializer()),
        };
        Ok((tag?, self.content))
    }
}
