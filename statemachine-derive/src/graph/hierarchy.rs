//! The rules that only a machine with parents can break.

use super::{Arrow, Entry, Flaw, Graph, StateSet};

/// [`built`](super::Analysis::built).
pub fn built(graph: &Graph) -> Vec<(usize, Entry)> {
    let mut built = Vec::new();
    let mut is_built = StateSet::default();
    let entries = graph.entries(&|edge| graph.parent_around_push(edge).is_none());
    for entry in entries.into_iter().chain(graph.overlay_entries()) {
        let mut needed = missing_parents(graph, entry);
        needed.extend(&graph.descent(entry.target())[1..]);
        for state in needed {
            if is_built.insert(state) {
                built.push((state, entry));
            }
        }
    }
    built
}

/// The target's ancestors that are not on the stack when `entry` is taken, outermost first.
fn missing_parents(graph: &Graph, entry: Entry) -> Vec<usize> {
    let mut parents = graph.ancestors(entry.target());
    if let Entry::Edge(Arrow { source, verb, .. }) = entry {
        parents.retain(|&parent| !(verb.replaces_layer() && graph.is_within(source, parent)));
    }
    parents
}

pub fn check_pushes(graph: &Graph, answers: &[(Arrow, usize)], flaws: &mut Vec<Flaw>) {
    for push in graph.edges() {
        if let Some(parent) = graph.parent_around_push(push) {
            flaws.push(Flaw::PushWithinParent { push, parent });
        }
    }

    let mut answers_to = vec![Vec::new(); graph.nodes.len()];
    for &answer in answers {
        answers_to[answer.0.source].push(answer);
    }
    // The answers to one push stand together, and the push is blamed once.
    let mut blamed = None;
    for &(inner, popper) in answers {
        let push_of = |state: usize| answers_to[state].iter().find(|answer| answer.1 == popper);
        let outer = graph.lineage(inner.source).skip(1).find_map(push_of);
        if let Some(&(outer, _)) = outer.filter(|_| blamed.replace(inner) != Some(inner)) {
            flaws.push(Flaw::TwoReceivers { popper, inner, outer });
        }
    }
}
