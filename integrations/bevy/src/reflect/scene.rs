//! In a scene, a stack is a list of the enum's values, bottom first, and then `has_begun(..)`.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;

use bevy_reflect::serde::{
    DeserializeWithRegistry, SerializeWithRegistry, TypedReflectDeserializer,
    TypedReflectSerializer,
};
use bevy_reflect::{ReflectDeserialize, TypeRegistry};
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserializer, Serializer};

use super::fields::{StateFields, Storage};
use super::mark::{Item, ItemSeed, Mark};
use crate::tracked::Tracked;

/// An enum with `reflect(Deserialize)` has a form of its own, in which the mark could not pose.
fn takes_mark<M: 'static>(registry: &TypeRegistry) -> bool {
    registry.get_type_data::<ReflectDeserialize>(TypeId::of::<M>()).is_none()
}

impl<M: StateFields, B: Storage<M>> SerializeWithRegistry for Tracked<M, B> {
    fn serialize<S: Serializer>(&self, to: S, registry: &TypeRegistry) -> Result<S::Ok, S::Error> {
        if self.__stack.is_torn() {
            return Err(ser::Error::custom(format_args!(
                "`{}` cannot be saved, since a panic has interrupted one of its steps",
                M::short_type_path()
            )));
        }
        let enum_name = M::type_ident().unwrap_or_default();
        let mark = Mark { enum_name, has_begun: !self.must_begin() };
        let is_marked = takes_mark::<M>(registry);
        let mut list = to.serialize_seq(Some(self.__stack.depth() + usize::from(is_marked)))?;
        for state in self.__stack.states() {
            list.serialize_element(&TypedReflectSerializer::new(state, registry))?;
        }
        if is_marked {
            list.serialize_element(&mark)?;
        }
        list.end()
    }
}

impl<'de, M: StateFields, B: Storage<M>> DeserializeWithRegistry<'de> for Tracked<M, B> {
    fn deserialize<D: Deserializer<'de>>(
        from: D,
        registry: &TypeRegistry,
    ) -> Result<Self, D::Error> {
        from.deserialize_seq(List(registry, PhantomData))
    }
}

struct List<'a, M, B>(&'a TypeRegistry, PhantomData<(M, B)>);

impl<M: StateFields, B> List<'_, M, B> {
    fn next<'de, A: SeqAccess<'de>>(&self, items: &mut A) -> Result<Option<Item>, A::Error> {
        if takes_mark::<M>(self.0) {
            return items.next_element_seed(ItemSeed::of::<M>(self.0));
        }
        Ok(items.next_element_seed(TypedReflectDeserializer::of::<M>(self.0))?.map(Item::State))
    }
}

impl<'de, M: StateFields, B: Storage<M>> Visitor<'de> for List<'_, M, B> {
    type Value = Tracked<M, B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of the states of `{}`", M::short_type_path())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let (mut states, mut has_begun) = (Vec::new(), None);
        while let Some(item) = self.next(&mut items)? {
            match item {
                Item::State(state) => states.push(M::take_from_reflect(state).map_err(|_| {
                    Error::custom(format_args!("a state of `{}` lacks a field", M::type_path()))
                })?),
                Item::HasBegun(mark) => has_begun = Some(mark),
            }
        }
        Tracked::load(states, has_begun).map_err(Error::custom)
    }
}
