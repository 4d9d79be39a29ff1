//! What generated code calls. None of it is public API.

pub use bevy_ecs::entity::{EntityMapper, MapEntities};
#[cfg(feature = "reflect")]
pub use bevy_reflect::{FromReflect, NamedField, Reflectable};

pub use crate::audience::StateTypes;
pub use crate::context::Context;
pub use crate::directory::{Directory, Listed};
pub use crate::hooks::{Call, Hooks, Params};
pub use crate::manager::BevyManager;
#[cfg(feature = "reflect")]
pub use crate::reflect::StateFields;
pub use crate::tracked::Tracked;

/// Keeps a step out of the manager's method. As captures, the arguments would go through memory.
#[inline(never)]
pub fn out_of_line<S, A, B, C, T>(
    states: S,
    a: A,
    b: B,
    c: C,
    step: impl FnOnce(S, A, B, C) -> T,
) -> T {
    step(states, a, b, c)
}
