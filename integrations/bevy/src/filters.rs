//! Marker components that follow a machine's states.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use statemachine::{Machine, Manager, State, StateId};

use crate::manager::{BevyManager, Id};

/// Marks an entity while `S` is its machine's top state, or a parent of that.
///
/// Ask for it with [`MachinePlugin::filter`](crate::MachinePlugin::filter), and query
/// `With<InState<Attack>>`.
// A sparse set, so that the entity's other components stay where they are.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct InState<S: 'static>(PhantomData<fn() -> S>);

/// Like [`InState`], but stays while `S` is covered.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct OnStack<S: 'static>(PhantomData<fn() -> S>);

/// [`InState`] or [`OnStack`], for a state of the machine that `M` manages.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a filter for `{M}`",
    label = "expected `InState<S>` or `OnStack<S>`, where `S` is a state of this machine"
)]
pub trait StateFilter<M: BevyManager>: Component {
    #[doc(hidden)]
    const MARKER: Self;

    #[doc(hidden)]
    const STATE: Id<M>;

    #[doc(hidden)]
    fn holds(manager: &M) -> bool;
}

#[diagnostic::do_not_recommend]
impl<M: BevyManager, S: State<M::Machine>> StateFilter<M> for InState<S> {
    const MARKER: Self = Self(PhantomData);
    const STATE: Id<M> = S::ID;

    fn holds(manager: &M) -> bool {
        let top = manager.current().map(|top| top.id().index());
        let mut layer = std::iter::successors(top, |&state| M::GRAPH.states()[state].parent());
        layer.any(|state| state == S::ID.index())
    }
}

#[diagnostic::do_not_recommend]
impl<M: BevyManager, S: State<M::Machine>> StateFilter<M> for OnStack<S> {
    const MARKER: Self = Self(PhantomData);
    const STATE: Id<M> = S::ID;

    fn holds(manager: &M) -> bool {
        Manager::stack(manager).any(|state| state.id() == S::ID)
    }
}

/// A filter that a plugin was asked for.
pub struct Filter<M: BevyManager> {
    pub state: Id<M>,
    pub register: fn(&mut World),
    pub update: fn(&mut World, Entity),
}

impl<M: BevyManager> Filter<M> {
    pub fn of<F: StateFilter<M>>() -> Self {
        Self { state: F::STATE, register: register::<M, F>, update: update::<M, F> }
    }
}

/// Several machines can share a state's type, and stand on one entity. Any of them earns it `F`.
#[derive(Resource)]
struct Tests<F: Component>(Vec<fn(EntityRef) -> bool>, PhantomData<F>);

fn register<M: BevyManager, F: StateFilter<M>>(world: &mut World) {
    let mut tests = world.get_resource_or_insert_with(|| Tests::<F>(Vec::new(), PhantomData));
    tests.0.push(|entity| entity.get::<M>().is_some_and(F::holds));
}

/// Goes by the machine as it is now, so a state that was only passed through costs no move.
fn update<M: BevyManager, F: StateFilter<M>>(world: &mut World, entity: Entity) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    let is_marked = entity.contains::<F>();
    if entity.get::<M>().is_some_and(F::holds) {
        if !is_marked {
            entity.insert(F::MARKER);
        }
    } else if is_marked {
        let tests = &entity.resource::<Tests<F>>().0;
        if tests.len() == 1 || !tests.iter().any(|test| test(entity.as_readonly())) {
            entity.remove::<F>();
        }
    }
}

/// The name of a filter on `S` that some query uses and no plugin keeps, which would never match.
pub fn forgotten<S: 'static>(world: &World) -> Option<&'static str> {
    fn is_forgotten<F: Component>(world: &World) -> bool {
        world.component_id::<F>().is_some() && !world.contains_resource::<Tests<F>>()
    }

    let in_state = is_forgotten::<InState<S>>(world).then_some("InState");
    in_state.or_else(|| is_forgotten::<OnStack<S>>(world).then_some("OnStack"))
}
