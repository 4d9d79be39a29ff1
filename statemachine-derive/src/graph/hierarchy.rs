//! The rules that only a machine with parents can break.

use std::collections::{HashMap, HashSet};

use super::{Edge, Entry, Flaw, Graph, StateSet, Verb};

/// [`built`](super::Analysis::built).
pub fn check_entries(graph: &Graph, flaws: &mut Vec<Flaw>) -> Vec<(usize, Entry)> {
    let mut built = Vec::new();
    let mut is_built = StateSet::default();
    for entry in graph.starts().chain(graph.edges().map(Entry::Edge)) {
        if matches!(entry, Entry::Edge(edge) if graph.parent_around_push(edge).is_some()) {
            continue;
        }
        let parents = missing_parents(graph, entry);
        if let Some(&parent) = parents.iter().find(|&&parent| !graph.nodes[parent].is_unit) {
            flaws.push(Flaw::InventedParent { entry, parent });
            continue;
        }
        let needed = parents
            .into_iter()
            .chain(graph.descent(entry.target()).skip(1));
        built.extend(
            needed
                .filter(|&state| is_built.insert(state))
                .map(|state| (state, entry)),
        );
    }
    built
}

/// The target's ancestors that are not on the stack when `entry` is taken, outermost first.
fn missing_parents(graph: &Graph, entry: Entry) -> Vec<usize> {
    let mut parents = graph.ancestors(entry.target());
    if let Entry::Edge(Edge {
        source,
        verb: Verb::Goto,
        ..
    }) = entry
    {
        parents.retain(|&parent| !graph.is_within(source, parent));
    }
    parents
}

pub fn check_pushes(graph: &Graph, answers: &[(Edge, usize)], flaws: &mut Vec<Flaw>) {
    for push in graph.edges() {
        flaws.extend(
            graph
                .parent_around_push(push)
                .map(|parent| Flaw::PushWithinParent { push, parent }),
        );
    }

    let pushes: HashMap<(usize, usize), Edge> = answers
        .iter()
        .map(|&(push, popper)| ((push.source, popper), push))
        .collect();
    let mut blamed = HashSet::new();
    for &(inner, popper) in answers {
        let outer = graph
            .lineage(inner.source)
            .skip(1)
            .find_map(|outer| pushes.get(&(outer, popper)));
        if let Some(&outer) = outer.filter(|_| blamed.insert((inner.source, inner.target))) {
            flaws.push(Flaw::TwoReceivers {
                popper,
                inner,
                outer,
            });
        }
    }
}
