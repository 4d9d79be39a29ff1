//! The constructors with which generated code writes down a [`Graph`].
//!
//! The common cases take few arguments, since a large machine has thousands of these calls for
//! rustc to check.

use super::{Edge, Graph, Node};
use crate::Step;

pub const fn graph(
    name: &'static str,
    states: &'static [Node],
    edges: &'static [Edge],
    max_depth: Option<usize>,
) -> Graph {
    Graph { name, states, edges, max_depth }
}

pub const fn state(name: &'static str, initial: bool, can_be_bottom: bool) -> Node {
    Node { name, initial, can_be_bottom, ancestors: &[], children: &[], covered_by: &[] }
}

pub const fn related(
    state: Node,
    ancestors: &'static [usize],
    children: &'static [usize],
    covered_by: &'static [u8],
) -> Node {
    Node { ancestors, children, covered_by, ..state }
}

pub const fn goto(from: usize, to: usize) -> Edge {
    edge(Step::Goto, Some(from), Some(to), None)
}

pub const fn edge(
    step: Step,
    from: Option<usize>,
    to: Option<usize>,
    payload: Option<&'static str>,
) -> Edge {
    Edge { step, from, to, payload }
}
