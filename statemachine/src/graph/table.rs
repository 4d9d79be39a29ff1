//! Builds a [`Graph`] from the compact form in which generated code writes it down.
//!
//! An expression for each state and edge would take rustc a tenth of its time to check. These
//! functions run at compile time, and only in a build.

use super::{Edge, Graph, Node, Trigger, TriggerKind};
use crate::Step;

/// A state's index, its ancestors, its children, the states that can cover it, and its overlay.
type Relations = (usize, &'static [usize], &'static [usize], &'static [u8], Option<usize>);

/// The index of a trigger's edge, its place in `KINDS`, its text, and any duration.
type Written = (usize, usize, &'static str, &'static str);

/// Implemented for every `Unused`, since `cargo check` evaluates the constants that are not generic.
pub trait Table<Unused> {
    const TABLE: Graph;
}

pub const fn graph(
    name: &'static str,
    states: &'static [Node],
    edges: &'static [Edge],
    sorted: &'static [u8],
    max_depth: Option<usize>,
) -> Graph {
    Graph { name, states, edges, sorted, max_depth }
}

/// `flags` has a byte for each state, with 1 if it is initial, 2 if it can be at the bottom, 4 if
/// it has fields, and 8 if it has `history`.
pub const fn states<const N: usize>(
    names: [&'static str; N],
    flags: &[u8],
    mut relations: &[Relations],
) -> [Node; N] {
    let mut states = [Node::BLANK; N];
    let mut index = 0;
    while index < N {
        let state = &mut states[index];
        state.name = names[index];
        state.initial = flags[index] & 1 != 0;
        state.can_be_bottom = flags[index] & 2 != 0;
        state.has_fields = flags[index] & 4 != 0;
        state.has_history = flags[index] & 8 != 0;
        index += 1;
    }
    while let [(index, ancestors, children, covered_by, overlay), rest @ ..] = relations {
        let state = &mut states[*index];
        (state.ancestors, state.children, state.covered_by) = (ancestors, children, covered_by);
        state.overlay = *overlay;
        relations = rest;
    }
    states
}

/// `bytes` has five for each edge: its place in `STEPS`, and its ends as little-endian numbers,
/// with the greatest for none.
pub const fn edges<const N: usize>(
    mut bytes: &[u8],
    mut payloads: &[(usize, &'static str)],
    mut triggers: &[Written],
) -> [Edge; N] {
    const STEPS: [Step; 5] = [Step::Goto, Step::Push, Step::Pop, Step::Reset, Step::Quit];
    const KINDS: [TriggerKind; 3] = [TriggerKind::When, TriggerKind::On, TriggerKind::After];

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
    while let [(index, kind, text, duration), rest @ ..] = triggers {
        let duration = if duration.is_empty() { None } else { Some(*duration) };
        edges[*index].trigger = Some(Trigger { kind: KINDS[*kind], text, duration });
        triggers = rest;
    }
    edges
}

/// Orders edges as their five bytes would be, were each end one number: by step, source and target.
pub(super) const fn key(from: Option<usize>, step: Step, to: Option<usize>) -> u64 {
    const fn number(end: Option<usize>) -> u64 {
        if let Some(state) = end { state as u64 } else { u16::MAX as u64 }
    }
    (step as u64) << 32 | number(from) << 16 | number(to)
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
        has_fields: false,
        has_history: false,
        overlay: None,
    };
}

impl Edge {
    const BLANK: Self =
        Self { step: Step::Goto, from: None, to: None, payload: None, trigger: None };
}
