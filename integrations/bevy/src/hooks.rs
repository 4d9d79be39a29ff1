//! Runs a machine's `reenter` and `stop`, whose parameters only the macro knows.

use std::any::type_name;
use std::marker::PhantomData;
use std::mem;
use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam, SystemParamItem, SystemState};

use crate::context::Context;
use crate::manager::{BevyManager, Id};
use crate::outbox::Outbox;

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Call {
    Reenter,
    Stop,
}

/// Takes the context out of `P`, and makes the call.
type Caller<M, P> = fn(&mut M, Call, &mut SystemParamItem<P>, Entity) -> Result;

type Begin<M> = dyn Fn(&mut World, Entity, &Arc<Outbox<Id<M>>>) -> Result + Send + Sync;

#[doc(hidden)]
pub struct Hooks<M: BevyManager> {
    /// Runs the `enter` hooks of the entity's machine, and links it.
    pub(crate) begin: Box<Begin<M>>,
    pub(crate) stop_on_despawn: Box<dyn Fn() -> Observer + Send + Sync>,
}

/// The system parameters for a context, as a list `(((), First), Second)`.
#[doc(hidden)]
pub struct Params<P>(PhantomData<P>);

impl Params<()> {
    pub const NONE: Self = Self(PhantomData);
}

impl<P: SystemParam + 'static> Params<P> {
    /// With `C::Param` in the result, a type that is no context would be two errors.
    pub fn and<C: Context<Kind, Param = Param>, Kind, Param>(self) -> Params<(P, Param)> {
        Params(PhantomData)
    }

    pub fn hooks<M: BevyManager>(self, caller: Caller<M, P>) -> Hooks<M> {
        Hooks {
            begin: Box::new(move |world, entity, outbox| {
                begin::<M, P>(world, entity, outbox, caller)
                    .map_err(|cause| failure::<M>("begin", entity, &cause))
            }),
            stop_on_despawn: Box::new(move || stop_on_despawn::<M, P>(caller)),
        }
    }
}

/// Kept between calls, since it is slow to make. A hook that spawns a machine finds it lent out.
#[derive(Resource)]
struct Spare<M: BevyManager, P: SystemParam + 'static>(Option<SystemState<P>>, PhantomData<M>);

fn begin<M: BevyManager, P: SystemParam + 'static>(
    world: &mut World,
    entity: Entity,
    outbox: &Arc<Outbox<Id<M>>>,
    caller: Caller<M, P>,
) -> Result {
    let spare = world.get_resource_mut::<Spare<M, P>>().and_then(|mut spare| spare.0.take());
    let mut state = spare.unwrap_or_else(|| SystemState::new(world));

    // The context may be the whole world, so the machine cannot stay in it meanwhile.
    let Some(mut slot) = world.get_mut::<M>(entity) else { return Ok(()) };
    let mut manager = mem::take(&mut *slot);
    let result = match state.get_mut(world) {
        Ok(mut param) => caller(&mut manager, Call::Reenter, &mut param, entity),
        Err(invalid) => Err(invalid.into()),
    };
    if result.is_ok() {
        manager.tracked().join(entity, outbox);
    }
    if let Some(mut slot) = world.get_mut::<M>(entity) {
        *slot = manager;
    }

    state.apply(world);
    match world.get_resource_mut::<Spare<M, P>>() {
        Some(mut spare) => spare.0 = Some(state),
        None => world.insert_resource(Spare::<M, P>(Some(state), PhantomData)),
    }
    result
}

fn stop_on_despawn<M: BevyManager, P: SystemParam + 'static>(caller: Caller<M, P>) -> Observer {
    Observer::new(
        move |despawn: On<Despawn<M>>,
              mut managers: Query<&mut M, Allow<Disabled>>,
              mut param: StaticSystemParam<P>|
              -> Result {
            let entity = despawn.entity;
            let mut manager = managers.get_mut(entity)?;
            if !manager.tracked().__link.has_begun() {
                return Ok(());
            }
            caller(&mut manager, Call::Stop, &mut param, entity)
                .map_err(|cause| failure::<M>("stop", entity, &cause))
        },
    )
}

fn failure<M>(verb: &str, entity: Entity, cause: &BevyError) -> BevyError {
    format!("the `{}` of {entity} cannot {verb} without its context: {cause}", type_name::<M>())
        .into()
}
