//! Where each state can stand: anywhere at all, at the bottom, or above a given push.

use std::collections::HashMap;

use super::search::Search;
use super::{Edge, Entry, Flaw, Graph, Moves, StateSet, Verb, components};

/// The states that some run reaches.
pub fn check_reachable(graph: &Graph, moves: &Moves, flaws: &mut Vec<Flaw>) -> StateSet {
    let reached = Search::run(graph, moves, graph.starts(), |_, _| true).states(graph);
    if reached.is_empty() {
        flaws.push(Flaw::NoInitial);
    } else {
        flaws.extend(unreachable(graph, &reached));
    }
    reached
}

/// One missing edge can cut off many states. This blames the one that leads to the others.
fn unreachable(graph: &Graph, reached: &StateSet) -> Vec<Flaw> {
    let mut successors = vec![Vec::new(); graph.nodes.len()];
    for state in graph.states().filter(|&state| !reached.contains(state)) {
        let node = &graph.nodes[state];
        let targets = node.edges.iter().map(|&(_, target)| target);
        let nexts = targets.chain(node.parent).chain(node.first_child);
        successors[state].extend(nexts.filter(|&next| !reached.contains(next)));
    }
    let mut seen: Vec<bool> = graph
        .states()
        .map(|state| reached.contains(state))
        .collect();
    let mut cut_off = Vec::new();
    for component in components::in_topological_order(&successors) {
        let Some(&head) = component.iter().min() else {
            continue;
        };
        let mut behind = components::postorder(&successors, head, &mut seen);
        if behind.pop().is_some() {
            behind.sort_unstable();
            cut_off.push((head, behind));
        }
    }
    cut_off.sort_unstable();
    let flaw = |(state, behind)| Flaw::Unreachable { state, behind };
    cut_off.into_iter().map(flaw).collect()
}

/// The states that can stand in the bottom layer.
pub fn check_bottom(
    graph: &Graph,
    moves: &Moves,
    reached: &StateSet,
    flaws: &mut Vec<Flaw>,
) -> StateSet {
    let popper_in = |leaf| graph.lineage(leaf).find(|&state| graph.nodes[state].pops);
    let resets = graph
        .edges()
        .filter(|edge| edge.verb == Verb::Reset && reached.contains(edge.source));
    // What lies beyond a misplaced popper is misplaced by the same mistake, so the search ends there.
    let search = Search::run(
        graph,
        moves,
        graph.starts().chain(resets.map(Entry::Edge)),
        |leaf, edge| edge.verb == Verb::Goto && popper_in(leaf).is_none(),
    );
    let mut blamed = StateSet::default();
    for &leaf in &search.leaves {
        if let Some(popper) = popper_in(leaf).filter(|&popper| blamed.insert(popper)) {
            let route = search.route_to(leaf);
            flaws.push(Flaw::Underflow { popper, route });
        }
    }
    search.states(graph)
}

/// [`covered_by`](super::Analysis::covered_by) and [`answers`](super::Analysis::answers).
pub fn covers(graph: &Graph, moves: &Moves) -> (Vec<StateSet>, Vec<(Edge, usize)>) {
    let value_poppers: Vec<usize> = graph
        .states()
        .filter(|&state| graph.nodes[state].pops_value)
        .collect();
    let mut covered_by = vec![StateSet::default(); graph.nodes.len()];
    let mut answers = Vec::new();
    let mut layers = HashMap::new();
    for push in graph.edges().filter(|edge| edge.verb == Verb::Push) {
        let layer = layers.entry(push.target).or_insert_with(|| {
            Search::run(graph, moves, [Entry::Edge(push)], |_, edge| {
                edge.verb == Verb::Goto
            })
            .states(graph)
        });
        let covered = &mut covered_by[push.source];
        let is_new = |&&popper: &&usize| layer.contains(popper) && !covered.contains(popper);
        answers.extend(
            value_poppers
                .iter()
                .filter(is_new)
                .map(|&popper| (push, popper)),
        );
        covered.add_all(layer);
    }
    (covered_by, answers)
}
