//! Steps from code that does not hold the machine's context.

use bevy_ecs::prelude::*;
use statemachine::{Manager, Next, Source};

use crate::calls;
use crate::manager::{BevyManager, Call, Managed};

/// Takes a step as the manager's `apply` does, and finds the context by itself.
///
/// `commands.entity(enemy).apply_step(next)` is for that entity's machine, and
/// `commands.apply_step(next)` for one that is a resource. The step's type says which machine.
///
/// ```
/// use bevy_ecs::prelude::*;
/// use statemachine::{AnyState, machine};
/// use statemachine_bevy::ApplyStep;
///
/// #[machine(bevy, context(name: &Name), any(goto(Broken)), derive(Component))]
/// enum Vase {
///     #[state(initial)]
///     Whole,
///     Broken,
/// }
///
/// let mut world = World::new();
/// let vase = world.spawn((VaseMachine::starting_at(Whole), Name::new("urn"))).id();
/// world.commands().entity(vase).apply_step(AnyState::goto(Broken));
/// world.flush();
/// assert!(world.get::<VaseMachine>(vase).unwrap().is_active::<Broken>());
/// ```
///
/// Nothing happens if the machine refuses the step, or if its entity has been despawned. An output
/// is dropped. A missing machine, a missing context and a hook that fails all go to Bevy's error
/// handler.
pub trait ApplyStep<M: Managed> {
    /// Takes the step `next`, when the commands are applied.
    fn apply_step<S>(&mut self, next: Next<M, S>) -> &mut Self
    where
        S: Source<M>,
        Next<M, S>: Send + 'static;
}

impl<M: Managed<Manager: BevyManager<Machine = M>>> ApplyStep<M> for EntityCommands<'_> {
    fn apply_step<S>(&mut self, next: Next<M, S>) -> &mut Self
    where
        S: Source<M>,
        Next<M, S>: Send + 'static,
    {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| match world.get_entity(entity) {
            Ok(_) => apply::<M::Manager, S>(world, entity, next),
            Err(_) => Ok(()),
        });
        self
    }
}

impl<M: Managed<Manager: BevyManager<Machine = M> + Resource>> ApplyStep<M> for Commands<'_, '_> {
    fn apply_step<S>(&mut self, next: Next<M, S>) -> &mut Self
    where
        S: Source<M>,
        Next<M, S>: Send + 'static,
    {
        self.queue(move |world: &mut World| -> Result {
            let entity = resource_entity::<M::Manager>(world).ok_or_else(|| {
                let name = M::Manager::GRAPH.name();
                format!("the machine `{name}` cannot take a step: there is no such resource")
            })?;
            apply::<M::Manager, S>(world, entity, next)
        });
        self
    }
}

fn apply<M: BevyManager, S: Source<M::Machine>>(
    world: &mut World,
    entity: Entity,
    next: Next<M::Machine, S>,
) -> Result {
    calls::on_entity::<M, S>(world, entity, Call::Apply(next), |_, _| {})
}

/// The entity that holds the resource `R`, if that is there.
pub fn resource_entity<R: Resource>(world: &World) -> Option<Entity> {
    let entity = world.resource_entities().get(world.component_id::<R>()?)?;
    world.contains_resource::<R>().then_some(entity)
}
