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
pub fn out_of_line<S, P, A, B, T>(
    states: S,
    place: P,
    first: A,
    second: B,
    step: impl FnOnce(S, P, A, B) -> T,
) -> T {
    step(states, place, first, second)
}
