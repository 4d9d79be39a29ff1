//! Calls a manager's methods with the context that the world holds.

use std::marker::PhantomData;
use std::mem;

use bevy_ecs::prelude::*;
use bevy_ecs::system::{ParamSetBuilder, QueryParamBuilder, SystemState};
use statemachine::__private::Stack;
use statemachine::Source;

use crate::link::{Begun, Origin};
use crate::manager::{BevyManager, Call, Caller, ContextVisitor};
use crate::supply::{self, Supply};
use crate::tracked::Tracked;

/// Calls the machine of `entity`. `then` runs before the commands of the hooks do.
pub fn on_entity<M: BevyManager, S: Source<M::Machine>>(
    world: &mut World,
    entity: Entity,
    call: Call<M::Machine, S>,
    then: fn(&mut World, Entity),
) -> Result {
    M::visit_context(Errand { world, entity, call, removed: None, then })
}

/// Stops a machine that was removed from `entity`.
pub fn stop_removed<M: BevyManager>(world: &mut World, entity: Entity, removed: M) -> Result {
    let (call, removed) = (Call::<_, M::Anyone>::Stop, Some(removed));
    M::visit_context(Errand { world, entity, call, removed, then: |_, _| {} })
}

/// Stops a machine whose entity is being despawned, while its components are still there.
pub fn stop_on_despawn<M: BevyManager>(world: &mut World) -> Observer {
    M::visit_context(StopOnDespawn(world))
}

struct Errand<'w, M: BevyManager, S> {
    world: &'w mut World,
    entity: Entity,
    call: Call<M::Machine, S>,
    removed: Option<M>,
    then: fn(&mut World, Entity),
}

/// Kept between calls, since it is slow to make. A hook that spawns a machine finds it lent out.
#[derive(Resource)]
struct Spare<M: BevyManager, P: Supply>(Option<SystemState<P::Param>>, PhantomData<M>);

impl<M: BevyManager, S> ContextVisitor<M, S> for Errand<'_, M, S> {
    type Output = Result;

    fn visit<P: Supply>(self, caller: Caller<M, S, P>) -> Result {
        let Self { world, entity, call, removed, then } = self;
        let spare = world.get_resource_mut::<Spare<M, P>>().and_then(|mut spare| spare.0.take());
        let mut state =
            spare.unwrap_or_else(|| P::builder(&supply::written::<P>(world)).build_state(world));

        let failure = failure::<M, S>(&call, entity);
        let make_call = |manager: &mut M, world: &mut World| {
            caller(manager, call, &mut state.get_mut(world)?, entity)
        };
        let result = match removed {
            Some(mut manager) => make_call(&mut manager, world),
            None => Loan::take(world, entity)
                .and_then(|mut loan| make_call(&mut loan.manager, loan.world)),
        };
        then(world, entity);

        state.apply(world);
        match world.get_resource_mut::<Spare<M, P>>() {
            Some(mut spare) => spare.0 = Some(state),
            None => world.insert_resource(Spare::<M, P>(Some(state), PhantomData)),
        }
        result.map_err(failure)
    }
}

/// The context may be the whole world, so the machine cannot stay in it during a call. It goes
/// back even if a hook panics.
struct Loan<'w, M: BevyManager> {
    world: &'w mut World,
    entity: Entity,
    manager: M,
}

impl<'w, M: BevyManager> Loan<'w, M> {
    fn take(world: &'w mut World, entity: Entity) -> Result<Self> {
        let mut slot = world.get_mut::<M>(entity).ok_or("there is no such machine")?;
        if is_stand_in(&mut *slot) {
            return Err("one of its hooks is running".into());
        }
        let manager = mem::replace(&mut *slot, stand_in());
        Ok(Self { world, entity, manager })
    }
}

impl<M: BevyManager> Drop for Loan<'_, M> {
    fn drop(&mut self) {
        if let Some(mut slot) = self.world.get_mut::<M>(self.entity)
            && is_stand_in(&mut *slot)
        {
            mem::swap(&mut *slot, &mut self.manager);
        }
    }
}

fn stand_in<M: BevyManager>() -> M {
    M::holding(Tracked::with(Stack::STOPPED, Origin::StandIn, Begun::Yes))
}

fn is_stand_in(manager: &mut impl BevyManager) -> bool {
    manager.tracked().__link.origin == Origin::StandIn
}

struct StopOnDespawn<'w>(&'w mut World);

impl<M: BevyManager> ContextVisitor<M, M::Anyone> for StopOnDespawn<'_> {
    type Output = Observer;

    fn visit<P: Supply>(self, caller: Caller<M, M::Anyone, P>) -> Observer {
        let stop = move |despawn: On<Despawn<M>>,
                         mut either: ParamSet<(Query<&mut M>, P::Param)>|
              -> Result {
            let entity = despawn.entity;
            let mut manager = mem::replace(&mut *either.p0().get_mut(entity)?, stand_in());
            let failure = failure::<M, M::Anyone>(&Call::Stop, entity);
            let must_stop = manager.current().is_some() && !manager.tracked().must_begin();
            let result =
                must_stop.then(|| caller(&mut manager, Call::Stop, &mut either.p1(), entity));
            *either.p0().get_mut(entity)? = manager;
            result.unwrap_or(Ok(())).map_err(failure)
        };
        let written = supply::written::<P>(self.0);
        let managers = QueryParamBuilder::new(supply::allow_disabled::<&mut M, ()>);
        let params = (ParamSetBuilder((managers, P::builder(&written))),).build_state(self.0);
        let system = params
            .build_system_with_input::<_, On<'static, 'static, Despawn<M>>, _, (), _, _>(stop);
        Observer::new(system)
    }
}

fn failure<M: BevyManager, S>(
    call: &Call<M::Machine, S>,
    entity: Entity,
) -> impl FnOnce(BevyError) -> BevyError + use<M, S> {
    let what = match call {
        Call::Reenter => "cannot begin without its context",
        Call::Stop => "cannot stop without its context",
        Call::Apply(_) => "cannot take a step",
    };
    move |cause| format!("the machine `{}` of {entity} {what}: {cause}", M::GRAPH.name()).into()
}
