//! What is drawn, before it has a place.

use std::iter;

use rustc_hash::FxHashMap;
use statemachine::{Graph, Step};

use super::{DrawError, MAX_ARROWS, MAX_STATES};
use crate::spelling;

/// More arrows than this, into one state or out of it, make a trunk.
const CROWDED: usize = 5;

pub struct Chart {
    pub title: &'static str,
    /// The states come first, each at its index in the graph.
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

pub struct Node {
    pub shape: Shape,
    pub name: &'static str,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    State,
    Parent,
    AnyState,
    /// The dot that points to the initial states, or in a box to the first child.
    Start,
    Quit,
}

pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// The edge's index and kind. `None` leads to an initial state or a first child.
    pub edge: Option<(usize, Step)>,
    pub label: Option<String>,
    pub tooltip: Option<String>,
    pub trunk: Option<Trunk>,
}

/// The arrows of one kind that meet at a crowded state, and share a line as they near it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Trunk {
    state: usize,
    step: Step,
    pub leads_out: bool,
}

impl Chart {
    pub fn of(graph: &Graph) -> Result<Self, DrawError> {
        if graph.states().len() > MAX_STATES {
            return Err(DrawError::TooLarge);
        }
        let nodes = graph.states().iter().map(|state| Node {
            shape: if state.children().is_empty() { Shape::State } else { Shape::Parent },
            name: state.name(),
            parent: state.parent(),
        });
        let mut chart = Self { title: graph.name(), nodes: nodes.collect(), arrows: Vec::new() };

        for (index, state) in graph.states().iter().enumerate() {
            let start = state.is_initial().then(|| (chart.only(Shape::Start, None), index));
            let first_child = state.children().first();
            let first_child = first_child.map(|&it| (chart.only(Shape::Start, Some(index)), it));
            for (from, to) in start.into_iter().chain(first_child) {
                chart.arrows.push(Arrow {
                    from,
                    to,
                    edge: None,
                    label: None,
                    tooltip: None,
                    trunk: None,
                });
            }
        }
        for (index, edge) in graph.edges().iter().enumerate() {
            let from = edge.from().unwrap_or_else(|| chart.only(Shape::AnyState, None));
            let mut targets: Vec<_> = graph.targets(edge).collect();
            if edge.step() == Step::Quit {
                targets.push(chart.only(Shape::Quit, None));
            } else if targets.is_empty() {
                // An overlay's pop.
                targets.push(chart.only(Shape::AnyState, None));
            }
            chart.arrows.extend(targets.into_iter().map(|to| Arrow {
                from,
                to,
                edge: Some((index, edge.step())),
                label: spelling::label(edge),
                tooltip: Some(spelling::declaration(graph, edge)),
                trunk: None,
            }));
            if chart.arrows.len() > MAX_ARROWS {
                return Err(DrawError::TooLarge);
            }
        }
        chart.gather_trunks();
        Ok(chart)
    }

    pub fn gather_trunks(&mut self) {
        let trunks_of = |arrow: &Arrow| {
            let step = arrow.edge.filter(|_| arrow.from != arrow.to).map(|(_, step)| step);
            let ends = [(arrow.to, false), (arrow.from, true)].into_iter();
            ends.filter_map(move |(state, leads_out)| Some(Trunk { state, step: step?, leads_out }))
        };
        let mut sizes = FxHashMap::<Trunk, usize>::default();
        for trunk in self.arrows.iter().flat_map(trunks_of) {
            *sizes.entry(trunk).or_default() += 1;
        }
        for arrow in &mut self.arrows {
            arrow.trunk = trunks_of(arrow).find(|trunk| sizes[trunk] > CROWDED);
            // The line's style says as much as a bare `push`, and a row of those is in the way.
            arrow
                .label
                .take_if(|label| arrow.trunk.is_some_and(|it| *label == it.step.to_string()));
        }
    }

    /// What is directly in the box `parent`, or in none.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(move |&node| self.nodes[node].parent == parent)
    }

    /// Innermost first.
    pub fn with_parents(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn find(&self, shape: Shape, parent: Option<usize>) -> Option<usize> {
        self.children(parent).find(|&node| self.nodes[node].shape == shape)
    }

    /// The one node of this shape in `parent`, which is added when it is first needed.
    fn only(&mut self, shape: Shape, parent: Option<usize>) -> usize {
        self.find(shape, parent).unwrap_or_else(|| {
            let name = if shape == Shape::AnyState { "any state" } else { "" };
            self.nodes.push(Node { shape, name, parent });
            self.nodes.len() - 1
        })
    }
}
