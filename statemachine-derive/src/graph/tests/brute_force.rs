//! Runs a graph in every way, with none of the proofs' code.

use std::collections::BTreeSet;

use crate::graph::{Arrow, Entry, Graph, Verb};

/// A layer's states, outermost first, and how it came to be.
type Layer = (Vec<usize>, Option<Entry>);

/// What running a machine in every way shows.
#[derive(Debug, Default, PartialEq)]
pub struct Seen {
    pub states: BTreeSet<usize>,
    pub bottom: BTreeSet<usize>,
    /// Each pusher, with each state in a layer that came from its push.
    pub covers: BTreeSet<(usize, usize)>,
    /// Each overlay, with each state in its layer.
    pub overlays: BTreeSet<(usize, usize)>,
    /// The states that were entered along with a target.
    pub built: BTreeSet<usize>,
    pub max_depth: usize,
    pub grows: bool,
}

/// `state` and its ancestors, outermost first.
pub fn path_to(graph: &Graph, state: usize) -> Vec<usize> {
    let mut path = graph.nodes[state].parent.map_or(Vec::new(), |parent| path_to(graph, parent));
    path.push(state);
    path
}

/// The layers that entering `target` can make.
pub fn layers_of(graph: &Graph, target: usize) -> Vec<Vec<usize>> {
    let node = &graph.nodes[target];
    match node.children[..] {
        [] => vec![path_to(graph, target)],
        [first, ..] if !node.remembers => layers_of(graph, first),
        _ => node.children.iter().flat_map(|&child| layers_of(graph, child)).collect(),
    }
}

/// Only the top layer acts here. A pop, or a step of a paused layer, leads to no new stack.
pub fn run_every_way(graph: &Graph) -> Seen {
    let mut run = Run { graph, stacks: Vec::new(), seen: Seen::default() };
    for state in graph.states().filter(|&state| graph.nodes[state].initial) {
        run.enter(&[], state, None, &[]);
    }
    let mut next = 0;
    while let Some(stack) = run.stacks.get(next).cloned() {
        next += 1;
        run.visit(&stack);
    }
    run.seen
}

struct Run<'a> {
    graph: &'a Graph,
    stacks: Vec<Vec<Layer>>,
    seen: Seen,
}

impl Run<'_> {
    /// Notes what `stack` shows, and finds the stacks that it leads to.
    fn visit(&mut self, stack: &[Layer]) {
        let (graph, seen) = (self.graph, &mut self.seen);
        let ((top, entry), under) = stack.split_last().unwrap();
        seen.states.extend(top);
        seen.max_depth = seen.max_depth.max(stack.iter().map(|(layer, _)| layer.len()).sum());
        match entry {
            Some(Entry::Edge(push)) => {
                seen.covers.extend(top.iter().map(|&state| (push.source, state)))
            }
            Some(opened) => seen.overlays.extend(top.iter().map(|&state| (opened.target(), state))),
            None => seen.bottom.extend(top),
        }
        // Whatever led from a layer to its twin can be done again.
        let is_overlay = |layer: &Layer| matches!(layer.1, Some(Entry::Overlay(_)));
        let since = stack.iter().rposition(is_overlay).unwrap_or(0);
        let repeats = under[since..].iter().any(|(layer, _)| layer == top);
        seen.grows |= repeats;

        // One stack is enough to show what an overlay can do in a machine that grows.
        if !seen.grows || stack.len() == 1 {
            let is_closed = |&opened: &Entry| stack.iter().all(|layer| layer.1 != Some(opened));
            for opened in graph.overlay_entries().filter(is_closed) {
                self.enter(stack, opened.target(), Some(opened), &[]);
            }
        }
        for (level, &source) in top.iter().enumerate() {
            for &(verb, target) in &graph.nodes[source].edges {
                let push = Entry::Edge(Arrow { source, verb, target });
                match verb {
                    Verb::Goto => self.enter(under, target, *entry, &top[..=level]),
                    Verb::Push if repeats => {}
                    Verb::Push => self.enter(stack, target, Some(push), &[]),
                    Verb::Reset => self.enter(&[], target, None, &[]),
                }
            }
        }
    }

    /// Puts each layer of `target` on `under`. Any of its ancestors among `standing` is kept.
    fn enter(&mut self, under: &[Layer], target: usize, entry: Option<Entry>, standing: &[usize]) {
        let path = path_to(self.graph, target);
        for layer in layers_of(self.graph, target) {
            let (parents, children) = (&path[..path.len() - 1], &layer[path.len()..]);
            self.seen.built.extend(parents.iter().filter(|parent| !standing.contains(parent)));
            self.seen.built.extend(children);
            let stack = [under, &[(layer, entry)]].concat();
            if !self.stacks.contains(&stack) {
                self.stacks.push(stack);
            }
        }
    }
}
