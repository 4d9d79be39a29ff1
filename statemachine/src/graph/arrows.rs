//! The arrows that both kinds of diagram draw.

use super::set::StateSet;
use super::{Edge, Graph};
use crate::Step;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    State(usize),
    AnyState,
    Quit,
}

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub from: End,
    pub to: End,
    pub edge: &'static Edge,
}

impl Arrow {
    fn new(edge: &'static Edge, to: End) -> Self {
        Self { from: edge.from.map_or(End::AnyState, End::State), to, edge }
    }

    fn is_loop(&self) -> bool {
        self.from == self.to
    }
}

/// An arrow for each edge; for a pop, one to each state whose push it can answer, or to any state
/// from an overlay. The loops of a state share one arrow: Mermaid would draw only the last, and
/// Graphviz would draw them through each other's labels.
pub(super) struct Arrows {
    graph: Graph,
    poppers: StateSet,
}

impl Arrows {
    pub fn new(graph: Graph) -> Self {
        let pops = graph.edges.iter().filter(|edge| edge.step == Step::Pop);
        Self { graph, poppers: pops.filter_map(|edge| edge.from).collect() }
    }

    pub fn all(&self) -> impl Iterator<Item = Arrow> {
        let sources = (0..self.graph.states.len()).map(Some).chain([None]);
        sources.flat_map(|source| {
            let first_loop = self.of(source).find(Arrow::is_loop);
            self.of(source).filter(|arrow| !arrow.is_loop()).chain(first_loop)
        })
    }

    /// The edges that are written beside `arrow`. A plain `goto` by itself goes without saying.
    pub fn labels(&self, arrow: &Arrow) -> impl Iterator<Item = &'static Edge> {
        let source = arrow.is_loop().then_some(arrow.edge.from);
        let loops = source.into_iter().flat_map(|source| self.of(source).filter(Arrow::is_loop));
        let mut others = loops.skip(1).map(|arrow| arrow.edge).peekable();
        let is_labelled = others.peek().is_some() || !arrow.edge.is_bare_goto();
        is_labelled.then_some(arrow.edge).into_iter().chain(others)
    }

    /// The arrows of a state's own edges, or of those of `any(..)`, and then the pops that come back
    /// to it. Pops are found from this end, since that is where the graph records them.
    fn of(&self, source: Option<usize>) -> impl Iterator<Item = Arrow> {
        let graph = self.graph;
        let is_overlay = source.is_some_and(|state| graph.states[state].overlay.is_some());
        let own = graph.edges_of(source).filter_map(move |edge| match edge.step {
            Step::Pop => is_overlay.then(|| Arrow::new(edge, End::AnyState)),
            _ => Some(Arrow::new(edge, edge.to.map_or(End::Quit, End::State))),
        });
        own.chain(source.into_iter().flat_map(|pusher| self.pops_to(pusher)))
    }

    fn pops_to(&self, pusher: usize) -> impl Iterator<Item = Arrow> {
        let poppers = self.poppers.shared_with(self.graph.states[pusher].covered_by);
        let edges = poppers.flat_map(|popper| self.graph.edges_of(Some(popper)));
        let pops = edges.filter(|edge| edge.step == Step::Pop);
        pops.map(move |edge| Arrow::new(edge, End::State(pusher)))
    }
}

impl Graph {
    /// The states that `edge` leads to: its target, or for a `pop` each state whose push it can
    /// answer.
    pub fn targets(&self, edge: &Edge) -> impl Iterator<Item = usize> + use<> {
        let states = self.states;
        let popper = edge.from.filter(|_| edge.step == Step::Pop);
        let pushers = popper.into_iter().flat_map(move |popper| {
            (0..states.len()).filter(move |&pusher| states[pusher].is_covered_by(popper))
        });
        pushers.chain(edge.to)
    }

    /// The edges of a state, or of `any(..)`.
    fn edges_of(&self, source: Option<usize>) -> impl Iterator<Item = &'static Edge> + use<> {
        let rank = |source: Option<usize>| source.unwrap_or(usize::MAX);
        let first = self.edges.partition_point(|edge| rank(edge.from) < rank(source));
        self.edges[first..].iter().take_while(move |edge| edge.from == source)
    }

    pub(super) fn outermost_states(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|&index| self.states[index].parent().is_none())
    }

    pub(super) fn initial_states(&self) -> impl Iterator<Item = End> {
        (0..self.states.len()).filter(|&index| self.states[index].initial).map(End::State)
    }

    /// The children other than its first that `parent` can begin in.
    pub(super) fn remembered_children(&self, parent: usize) -> impl Iterator<Item = End> {
        let parent = &self.states[parent];
        parent.children.iter().skip(1).filter(|_| parent.has_history).copied().map(End::State)
    }

    pub(super) fn has_any_edges(&self) -> bool {
        self.edges_of(None).next().is_some()
    }
}
