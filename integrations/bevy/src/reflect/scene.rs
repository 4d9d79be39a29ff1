//! In a scene, a stack is a list of the enum's values, bottom first.

use bevy_reflect::serde::{
    DeserializeWithRegistry, SerializeWithRegistry, TypedReflectDeserializer,
    TypedReflectSerializer,
};
use bevy_reflect::{FromReflect, TypeRegistry};
use serde::de::{DeserializeSeed, Error};
use serde::{Deserializer, Serializer, ser};

use super::{StateFields, Storage};
use crate::tracked::Tracked;

impl<M: StateFields, B: Storage<M>> SerializeWithRegistry for Tracked<M, B> {
    fn serialize<S: Serializer>(&self, to: S, registry: &TypeRegistry) -> Result<S::Ok, S::Error> {
        if self.__stack.is_torn() {
            return Err(ser::Error::custom(format_args!(
                "`{}` cannot be saved, since a panic has interrupted one of its steps",
                M::short_type_path()
            )));
        }
        let states = self.__stack.states();
        to.collect_seq(states.map(|state| TypedReflectSerializer::new(state, registry)))
    }
}

impl<'de, M: StateFields, B: Storage<M>> DeserializeWithRegistry<'de> for Tracked<M, B> {
    fn deserialize<D: Deserializer<'de>>(
        from: D,
        registry: &TypeRegistry,
    ) -> Result<Self, D::Error> {
        let list = TypedReflectDeserializer::of::<Vec<M>>(registry).deserialize(from)?;
        let states = Vec::<M>::take_from_reflect(list).map_err(|_| {
            D::Error::custom(format_args!("a state of `{}` lacks a field", M::type_path()))
        })?;
        Self::load(states).map_err(D::Error::custom)
    }
}
