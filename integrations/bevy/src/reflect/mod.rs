//! A stack as reflection sees it: a struct with a field for each state that is on it.
//!
//! Each field is the state's own struct, and never the enum, so no edit can change which states
//! there are. A whole stack is taken only if the graph allows it.

mod fields;
mod mark;
mod scene;
mod types;

use bevy_reflect::structs::{FieldIter, Struct, struct_partial_eq};
use bevy_reflect::{
    ApplyError, FromReflect, PartialReflect, Reflect, ReflectCloneError, ReflectMut, ReflectOwned,
    ReflectRef, TypeInfo,
};
use statemachine::StateId;

pub use self::fields::StateFields;
use self::fields::Storage;
use crate::link::{Begun, Origin};
use crate::tracked::Tracked;

impl<M: StateFields, B: Storage<M>> Tracked<M, B> {
    /// Whether `value` has begun, if it is a stack and so can say.
    fn has_begun(value: &dyn PartialReflect) -> Option<bool> {
        value.try_downcast_ref::<Self>().map(|other| !other.must_begin())
    }

    /// A scene saves a copy, which must refuse as the original would.
    fn torn_like(mut self, original: &dyn PartialReflect) -> Self {
        if original.try_downcast_ref::<Self>().is_some_and(|it| it.__stack.is_torn()) {
            self.__stack.tear();
        }
        self
    }

    /// The states of `value`, if it is a stack or a list of the enum's values.
    fn states_of(value: &dyn PartialReflect) -> Option<Vec<&dyn PartialReflect>> {
        match value.try_downcast_ref::<Self>() {
            Some(other) => Some(other.__stack.states().map(M::as_partial_reflect).collect()),
            None => Some(value.reflect_ref().as_list().ok()?.iter().collect()),
        }
    }

    /// The states that are fields, with their places on the stack. Names must differ, so a state
    /// that is there twice shows the topmost, as `find` does.
    fn shown(&self) -> Vec<(usize, M::Id)> {
        let mut is_shown = vec![false; M::Id::ALL.len()];
        let mut shown: Vec<_> = self.ids().enumerate().rev().collect();
        shown.retain(|(_, state)| !std::mem::replace(&mut is_shown[state.index()], true));
        shown.reverse();
        shown
    }

    /// The same states keep running, with new fields. Any others are a machine that was loaded.
    fn apply_stack(
        &mut self,
        values: &[&dyn PartialReflect],
        has_begun: Option<bool>,
    ) -> Result<(), ApplyError> {
        let refusal = |what: String| ApplyError::MismatchedTypes {
            from_type: what.into(),
            to_type: M::type_path().into(),
        };
        let states = values.iter().map(|&value| {
            M::from_reflect(value).ok_or_else(|| refusal(value.reflect_type_path().to_owned()))
        });
        let states: Vec<M> = states.collect::<Result<_, _>>()?;
        if !states.iter().map(M::id).eq(self.ids()) {
            let loaded = Self::load(states, has_begun);
            *self = loaded.map_err(|why| refusal(format!("a stack in which {why}")))?;
            if !self.must_begin() {
                self.__link.origin = Origin::Patched;
            }
            return Ok(());
        }
        if self.must_begin() && has_begun == Some(true) {
            (self.__link.origin, self.__link.begun) = (Origin::Patched, Begun::InOriginal);
        }
        let mut states = states.iter().enumerate();
        states.try_for_each(|(index, state)| self.__stack.split_mut(index).0.try_apply(state))
    }
}

fn name<Id: StateId>(state: Id) -> &'static str {
    Id::GRAPH.states()[state.index()].name()
}

impl<M: StateFields, B: Storage<M>> Struct for Tracked<M, B> {
    fn field(&self, name: &str) -> Option<&dyn PartialReflect> {
        self.field_at(self.index_of_name(name)?)
    }

    fn field_mut(&mut self, name: &str) -> Option<&mut dyn PartialReflect> {
        self.field_at_mut(self.index_of_name(name)?)
    }

    fn field_at(&self, index: usize) -> Option<&dyn PartialReflect> {
        let state = self.__stack.state(self.shown().get(index)?.0);
        // A variant has no field if its type is marked `#[reflect(ignore)]`.
        Some(state.reflect_ref().as_enum().ok()?.field_at(0).unwrap_or(&()))
    }

    fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
        let (state, _) = self.__stack.split_mut(self.shown().get(index)?.0);
        let field = state.reflect_mut().as_enum().ok()?.field_at_mut(0);
        Some(field.unwrap_or(Box::leak(Box::new(()))))
    }

    fn name_at(&self, index: usize) -> Option<&str> {
        self.shown().get(index).map(|&(_, state)| name(state))
    }

    fn index_of_name(&self, wanted: &str) -> Option<usize> {
        self.shown().iter().position(|&(_, state)| name(state) == wanted)
    }

    fn field_len(&self) -> usize {
        self.shown().len()
    }

    fn iter_fields(&self) -> FieldIter<'_> {
        FieldIter::new(self)
    }
}

impl<M: StateFields, B: Storage<M>> PartialReflect for Tracked<M, B> {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(types::showing::<M, B>(self.shown().iter().map(|(_, state)| state.index()).collect()))
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        if let Some(states) = Self::states_of(value) {
            return self.apply_stack(&states, Self::has_begun(value));
        }
        for (name, patch) in value.reflect_ref().as_struct()?.iter_fields() {
            if let Some(state) = self.field_mut(name) {
                state.try_apply(patch)?;
            }
        }
        Ok(())
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        let states = self.__stack.states().map(M::reflect_clone_and_take);
        let clone = Self::load(states.collect::<Result<_, _>>()?, Self::has_begun(self));
        Ok(Box::new(clone.map_err(|_| types::not_cloneable::<Self>())?.torn_like(self)))
    }

    /// A dynamic struct would lose the lower copy of a state, and could not be checked.
    fn to_dynamic(&self) -> Result<Box<dyn PartialReflect>, ReflectCloneError> {
        Ok(Box::new(Self::from_reflect(self).ok_or_else(types::not_cloneable::<Self>)?))
    }

    fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> {
        let Some(others) = Self::states_of(value) else { return struct_partial_eq(self, value) };
        let mut pairs = self.__stack.states().zip(&others);
        let same_depth = others.len() == self.__stack.depth();
        pairs.try_fold(same_depth, |same, (ours, &other)| {
            Some(same && ours.reflect_partial_eq(other)?)
        })
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        ReflectRef::Struct(self)
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        ReflectMut::Struct(self)
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        ReflectOwned::Struct(self)
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }
}

impl<M: StateFields, B: Storage<M>> FromReflect for Tracked<M, B> {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        let states = Self::states_of(value)?.into_iter().map(M::from_reflect);
        let loaded = Self::load(states.collect::<Option<_>>()?, Self::has_begun(value));
        Some(loaded.ok()?.torn_like(value))
    }
}
