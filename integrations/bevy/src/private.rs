//! What generated code calls. None of it is public API.

pub use bevy_ecs::entity::{EntityMapper, MapEntities};
pub use bevy_ecs::world::World;
#[cfg(feature = "reflect")]
pub use bevy_reflect::{FromReflect, NamedField, Reflectable};

pub use crate::context::Context;
pub use crate::manager::{BevyManager, Call, ContextVisitor, Managed, Params, StateVisitor};
pub use crate::missing_plugin::lacks_states;
pub use crate::probe::Probe;
#[cfg(feature = "reflect")]
pub use crate::reflect::StateFields;
pub use crate::seat::Seat;
pub use crate::tracked::Tracked;

/// Calls `rare` in a function of its own, so that the user's loop over a query stays small.
#[cold]
#[inline(never)]
pub fn rarely<T>(rare: impl FnOnce() -> T) -> T {
    // Otherwise the optimizer sees what passes through, and has the caller keep it.
    std::hint::black_box(rare())
}
