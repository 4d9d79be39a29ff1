//! What reflection needs of a machine, and making one from its states.

use bevy_reflect::{FromReflect, NamedField, Reflectable};
use statemachine::__private::{Below, Stack};
use statemachine::{InvalidStack, Machine, StateId};

use crate::link::{Begun, Origin};
use crate::tracked::Tracked;

/// The macro implements this on the enum, if the manager derives `Reflect`.
pub trait StateFields: Machine<Id: Send + Sync> + Reflectable + FromReflect {
    /// Describes each state's type under a name, in the order of declaration.
    const FIELDS: &'static [fn(&'static str) -> NamedField];
}

/// Any storage of a stack that can be a component.
pub trait Storage<M>: Below<M> + Send + Sync + 'static {}

impl<M, B: Below<M> + Send + Sync + 'static> Storage<M> for B {}

impl<M: StateFields, B: Storage<M>> Tracked<M, B> {
    /// If nothing says whether the machine `has_begun`, it is a prefab where one could stand.
    pub(super) fn load(
        states: Vec<M>,
        has_begun: Option<bool>,
    ) -> Result<Self, InvalidStack<M::Id>> {
        let has_begun = has_begun.unwrap_or_else(|| !is_start(&states));
        let begun = if has_begun { Begun::InOriginal } else { Begun::No };
        Stack::rebuild(states).map(|stack| Self::with(stack, Origin::Loaded, begun))
    }
}

/// Whether `starting_at` can make this stack: an initial state, its parents and its first children.
fn is_start<M: Machine>(states: &[M]) -> bool {
    let indices: Vec<_> = states.iter().map(|state| state.id().index()).collect();
    let node = |index: usize| &M::Id::GRAPH.states()[index];
    let is_first_child = |pair: &[usize]| node(pair[0]).children().first() == Some(&pair[1]);
    let is_one_layer = indices.iter().skip(1).all(|&state| node(state).parent().is_some());
    let initial = indices.iter().rposition(|&state| node(state).is_initial());
    is_one_layer && initial.is_some_and(|initial| indices[initial..].windows(2).all(is_first_child))
}
