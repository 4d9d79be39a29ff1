//! What generated code calls. None of it is public API.

pub use bevy_ecs::entity::{EntityMapper, MapEntities};
#[cfg(feature = "reflect")]
pub use bevy_reflect::{FromReflect, NamedField, Reflectable};

pub use crate::audience::StateTypes;
pub use crate::context::Context;
pub use crate::hooks::{Call, Hooks, Params};
pub use crate::manager::BevyManager;
#[cfg(feature = "reflect")]
pub use crate::reflect::StateFields;
pub use crate::tracked::Tracked;

/// Keeps a step out of the manager's method.
#[inline(never)]
pub fn out_of_line<T>(call: impl FnOnce() -> T) -> T {
    call()
}
