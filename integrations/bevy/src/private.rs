//! What generated code calls. None of it is public API.

pub use bevy_ecs::entity::{EntityMapper, MapEntities};
#[cfg(feature = "reflect")]
pub use bevy_reflect::{FromReflect, NamedField, Reflectable};

pub use crate::audience::StateTypes;
pub use crate::context::Context;
pub use crate::directory::{Directory, Listed};
pub use crate::hooks::{Call, Hooks, Params};
pub use crate::manager::BevyManager;
pub use crate::out_of_line::{out_of_line, out_of_loop};
#[cfg(feature = "reflect")]
pub use crate::reflect::StateFields;
pub use crate::tracked::Tracked;
