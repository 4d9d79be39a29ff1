//! What observers and message readers get.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use statemachine::Change;

use crate::manager::{BevyManager, Id};

macro_rules! state_event {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(EntityEvent)]
        pub struct $name<S: 'static> {
            /// The machine's entity. The machine may have gone on since, or been despawned.
            pub entity: Entity,
            state: PhantomData<fn() -> S>,
        }

        impl<S> From<Entity> for $name<S> {
            fn from(entity: Entity) -> Self {
                Self { entity, state: PhantomData }
            }
        }

        impl<S> Debug for $name<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("entity", &self.entity).finish()
            }
        }
    };
}

state_event! {
    /// A machine has entered the state `S`. Observe it with `On<Entered<Attack>>`.
    Entered
}

state_event! {
    /// The state `S` has left a machine's stack, or has left the entity along with its machine.
    Exited
}

state_event! {
    /// A push has covered the state `S`.
    Covered
}

state_event! {
    /// The covered state `S` is in the top layer again.
    Uncovered
}

/// A machine has taken a step, or has begun.
///
/// Observe it with `On<Stepped<EnemyMachine>>`. To read it as a message, add
/// `app.add_message::<Stepped<EnemyMachine>>()`.
#[derive(EntityEvent, Message)]
pub struct Stepped<M: BevyManager> {
    /// The machine's entity. The machine may have gone on since, or been despawned.
    pub entity: Entity,
    /// The step, as `on_change` sees it.
    pub change: Change<Id<M>>,
}

impl<M: BevyManager> Clone for Stepped<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: BevyManager> Copy for Stepped<M> {}

impl<M: BevyManager> Debug for Stepped<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entity, change } = self;
        f.debug_struct("Stepped").field("entity", entity).field("change", change).finish()
    }
}
