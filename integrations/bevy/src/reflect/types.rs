//! What the type registry knows of a stack.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use bevy_reflect::serde::{ReflectDeserializeWithRegistry, ReflectSerializeWithRegistry};
use bevy_reflect::structs::StructInfo;
use bevy_reflect::utility::{GenericTypeInfoCell, GenericTypePathCell};
use bevy_reflect::{
    GetTypeRegistration, Reflect, ReflectCloneError, ReflectFromPtr, ReflectFromReflect, TypeInfo,
    TypePath, TypeRegistration, TypeRegistry, Typed,
};
use statemachine::StateId;

use super::fields::{StateFields, Storage};
use crate::tracked::Tracked;

/// Describes a stack whose fields are these `states`, since an inspector takes each field's label
/// from there by its position. Bevy wants it for ever, so each that is asked for is kept.
pub fn showing<M: StateFields, B: Storage<M>>(states: Vec<usize>) -> &'static TypeInfo {
    static KEPT: Mutex<BTreeMap<(TypeId, Vec<usize>), &TypeInfo>> = Mutex::new(BTreeMap::new());

    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.entry((TypeId::of::<M>(), states)).or_insert_with_key(|(_, states)| {
        Box::leak(Box::new(describe::<M, B>(states.iter().copied())))
    })
}

fn describe<M: StateFields, B: Storage<M>>(states: impl Iterator<Item = usize>) -> TypeInfo {
    let field = |state: usize| M::FIELDS[state](M::Id::GRAPH.states()[state].name());
    TypeInfo::Struct(StructInfo::new::<Tracked<M, B>>(&states.map(field).collect::<Vec<_>>()))
}

pub fn not_cloneable<T: TypePath>() -> ReflectCloneError {
    ReflectCloneError::NotCloneable { type_path: T::type_path().into() }
}

impl<M: StateFields, B: Storage<M>> Typed for Tracked<M, B> {
    fn type_info() -> &'static TypeInfo {
        static CELL: GenericTypeInfoCell = GenericTypeInfoCell::new();
        CELL.get_or_insert::<Self, _>(|| describe::<M, B>(0..M::FIELDS.len()))
    }
}

impl<M: StateFields, B: Storage<M>> TypePath for Tracked<M, B> {
    fn type_path() -> &'static str {
        static CELL: GenericTypePathCell = GenericTypePathCell::new();
        CELL.get_or_insert::<Self, _>(|| format!("statemachine_bevy::Stack<{}>", M::type_path()))
    }

    fn short_type_path() -> &'static str {
        static CELL: GenericTypePathCell = GenericTypePathCell::new();
        CELL.get_or_insert::<Self, _>(|| format!("Stack<{}>", M::short_type_path()))
    }

    fn type_ident() -> Option<&'static str> {
        Some("Stack")
    }
}

impl<M: StateFields, B: Storage<M>> GetTypeRegistration for Tracked<M, B> {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.register_type_data::<ReflectFromPtr, Self>();
        registration.register_type_data::<ReflectFromReflect, Self>();
        registration.register_type_data::<ReflectSerializeWithRegistry, Self>();
        registration.register_type_data::<ReflectDeserializeWithRegistry, Self>();
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<Vec<M>>();
    }
}

impl<M: StateFields, B: Storage<M>> Reflect for Tracked<M, B> {
    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        *self = value.take()?;
        Ok(())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }
}
