//! Builds a [`Graph`] from the compact form in which generated code writes it down.
//!
//! An expression for each state and edge would take rustc a tenth of its time to check. These
//! functions run at compile time, and only in a build.

use super::{Edge, Graph, Node, Trigger, TriggerKind};
use crate::Step;

/// A state's index, its ancestors, its children, the states that can cover it, and its overlay.
type Relations = (usize, &'static [usize], &'static [usize], &'static [u8], Option<usize>);

/// Implemented for every `Unused`, since `cargo check` evaluates the constants that are not generic.
pub trait Table<Unused> {
    const EDGES: &'static [Edge];
    const TABLE: Graph;
}

pub const fn graph(
    name: &'static str,
    states: &'static [Node],
    edges: &'static [Edge],
    max_depth: Option<usize>,
) -> Graph {
    Graph { name, states, edges, max_depth }
}

/// `ranks` has `i` for an initial state, `b` for another that can be at the bottom, or else `-`.
pub const fn states<const N: usize>(
    names: [&'static str; N],
    ranks: &[u8],
    mut relations: &[Relations],
    edges: &[Edge],
) -> [Node; N] {
    let mut states = [Node::BLANK; N];
    let mut index = 0;
    while index < N {
        let state = &mut states[index];
        state.name = names[index];
        (state.initial, state.can_be_bottom) = (ranks[index] == b'i', ranks[index] != b'-');
        index += 1;
    }
    while let [(index, ancestors, children, covered_by, overlay), rest @ ..] = relations {
        let state = &mut states[*index];
        (state.ancestors, state.children, state.covered_by) = (ancestors, children, covered_by);
        state.overlay = *overlay;
        state.family = match (children, ancestors) {
            ([_, ..], _) => Node::NO_FAMILY,
            ([], [.., parent]) => *parent + 1,
            ([], []) => 0,
        };
        relations = rest;
    }
    let mut index = edges.len();
    while index > 0 {
        index -= 1;
        if let Some(from) = edges[index].from {
            states[from].first_edge = index;
        }
    }
    states
}

/// `bytes` has five for each edge: its place in `STEPS`, and its ends as little-endian numbers,
/// with the greatest for none.
pub const fn edges<const N: usize>(
    mut bytes: &[u8],
    mut payloads: &[(usize, &'static str)],
    mut durations: &[(usize, &'static str)],
) -> [Edge; N] {
    const STEPS: [Step; 5] = [Step::Goto, Step::Push, Step::Reset, Step::Pop, Step::Quit];

    let mut edges = [Edge::BLANK; N];
    let mut index = 0;
    while let [step, a, b, c, d, rest @ ..] = bytes {
        let edge = &mut edges[index];
        (edge.step, edge.from, edge.to) = (STEPS[*step as usize], end(*a, *b), end(*c, *d));
        (bytes, index) = (rest, index + 1);
    }
    while let [(index, payload), rest @ ..] = payloads {
        edges[*index].payload = Some(payload);
        payloads = rest;
    }
    while let [(index, duration), rest @ ..] = durations {
        edges[*index].trigger =
            Some(Trigger { kind: TriggerKind::After, text: duration, duration: Some(duration) });
        durations = rest;
    }
    edges
}

const fn end(low: u8, high: u8) -> Option<usize> {
    if high == u8::MAX { None } else { Some(low as usize + 256 * high as usize) }
}

impl Node {
    const BLANK: Self = Self {
        name: "",
        initial: false,
        can_be_bottom: false,
        ancestors: &[],
        children: &[],
        covered_by: &[],
        family: 0,
        first_edge: 0,
        overlay: None,
    };
}

impl Edge {
    const BLANK: Self =
        Self { step: Step::Goto, from: None, to: None, payload: None, trigger: None };
}
