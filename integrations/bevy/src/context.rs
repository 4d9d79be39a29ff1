//! Finds a machine's context in the world, for the hooks that the plugin runs itself.

use std::any::type_name;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemParamItem};

use crate::supply::{Asked, Found, Supply};

/// The type of a parameter in `context(..)`.
///
/// `Kind` keeps the impls apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "Bevy cannot supply `{Self}` as a machine's context",
    label = "expected `Entity`, or a reference to a system parameter, a component or a resource",
    note = "make it a parameter of the hooks that need it, as in `update(dt: f32)`"
)]
pub trait Context<Kind> {
    /// Where it comes from.
    type Supply: Supply;

    /// `Self`, with the lifetimes of one call.
    type Args<'a, 'w: 'a, 's: 'a>;

    /// The context for the machine of `entity`.
    fn supply<'a, 'w: 'a, 's: 'a>(
        param: &'a mut SystemParamItem<'w, 's, <Self::Supply as Supply>::Param>,
        entity: Entity,
    ) -> Result<Self::Args<'a, 'w, 's>>;
}

pub struct Plain;
pub struct Parameter;
pub struct Stored;

/// One impl of [`Context`], without the signature that all of them repeat.
macro_rules! context {
    (
        impl[$($generics:tt)*] $kind:ty, for $ty:ty, from $from:ty, as $args:ty;
        |$param:pat_param, $entity:pat_param| $body:expr
    ) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Context<$kind> for $ty {
            type Supply = $from;
            type Args<'a, 'w: 'a, 's: 'a> = $args;

            fn supply<'a, 'w: 'a, 's: 'a>(
                $param: &'a mut SystemParamItem<'w, 's, <Self::Supply as Supply>::Param>,
                $entity: Entity,
            ) -> Result<Self::Args<'a, 'w, 's>> {
                $body
            }
        }
    };
}

context! {
    impl[] Plain, for Entity, from Asked<()>, as Entity;
    |(), entity| Ok(entity)
}

context! {
    impl[] Plain, for &'static World, from Asked<&'static World>, as &'a World;
    |world, _| Ok(world)
}

context! {
    impl[] Plain, for &'static mut World, from Asked<&'static mut World>, as &'a mut World;
    |world, _| Ok(world)
}

context! {
    impl[P: SystemParam + 'static] Parameter,
        for &'static P, from Asked<P>, as &'a P::Item<'w, 's>;
    |param, _| Ok(param)
}

context! {
    impl[P: SystemParam + 'static] Parameter,
        for &'static mut P, from Asked<P>, as &'a mut P::Item<'w, 's>;
    |param, _| Ok(param)
}

context! {
    impl[C: Component] Stored, for &'static C, from Found<&'static C, C>, as &'a C;
    |(all, resource), entity| {
        all.get(resource.single().unwrap_or(entity)).map_err(|_| missing::<C>())
    }
}

context! {
    impl[C: Component<Mutability = Mutable>] Stored,
        for &'static mut C, from Found<&'static mut C, C>, as &'a mut C;
    |(all, resource), entity| {
        let found = all.get_mut(resource.single().unwrap_or(entity));
        found.map(Mut::into_inner).map_err(|_| missing::<C>())
    }
}

fn missing<C>() -> BevyError {
    let name = type_name::<C>();
    format!("`{name}` is neither on its entity nor a resource, or a query in the context holds it")
        .into()
}
