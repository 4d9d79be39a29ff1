//! What a `goto`, `push` or `reset` knows of its edge at compile time.

use crate::action::Verb;
use crate::graph::{Graph, edge_for};
use crate::{Machine, StateId};

/// A step carries this, so that it need not look at the graph. Where the edges of a hook agree on a
/// field, as those to siblings do, the optimizer knows it even if it does not know the target.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Route {
    pub(crate) edge: u32,
    pub(crate) verb: Verb,
    /// How many parents the target has.
    pub(crate) parents: u8,
    /// How many of those are the source or its parents, and so outlast a `goto`.
    pub(crate) shared: u8,
    pub(crate) has_children: bool,
}

impl Route {
    /// The route of a hook of `from`, or else of `AnyState`.
    pub(crate) const fn of_hook<M: Machine>(from: Option<usize>, verb: Verb, to: usize) -> Self {
        Self::new::<M>(edge_for::<M>(from, verb.step(), Some(to)), from, verb, to)
    }

    pub(crate) const fn of_trigger<M: Machine>(edge: u32) -> Self {
        let declared = &M::Id::GRAPH.edges()[edge as usize];
        let Some(to) = declared.to() else { unreachable!() };
        Self::new::<M>(edge, declared.from(), Verb::of(declared.step()), to)
    }

    /// Without a source, `shared` is yet to be worked out.
    pub(crate) const fn new<M: Machine>(
        edge: u32,
        from: Option<usize>,
        verb: Verb,
        to: usize,
    ) -> Self {
        let mut route = Self { edge, verb, parents: 0, shared: 0, has_children: false };
        if M::NESTED {
            let graph = &M::Id::GRAPH;
            // The limit on levels keeps these within a byte.
            route.parents = graph.states()[to].ancestors().len() as u8;
            route.has_children = graph.states()[to].first_child().is_some();
            if let Some(from) = from {
                route.shared = shared_parents(graph, from, to) as u8;
            }
        }
        route
    }
}

const fn shared_parents(graph: &Graph, source: usize, target: usize) -> usize {
    let (ours, theirs) = (graph.states()[source].ancestors(), graph.states()[target].ancestors());
    let mut shared = 0;
    while shared < ours.len() && shared < theirs.len() && ours[shared] == theirs[shared] {
        shared += 1;
    }
    let is_descendant = shared < theirs.len() && theirs[shared] == source;
    shared + is_descendant as usize
}
