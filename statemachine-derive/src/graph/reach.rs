//! Where each state can stand: anywhere at all, at the bottom, or above a given push.

use super::search::Search;
use super::{Arrow, Entry, Flaw, Graph, Moves, StateSet, components};

/// The states that some run reaches.
pub fn check_reachable(graph: &Graph, moves: &Moves, flaws: &mut Vec<Flaw>) -> StateSet {
    let mut entries: Vec<Entry> = graph.initial().map(Entry::Start).collect();
    if !entries.is_empty() {
        entries.extend(graph.overlay_entries());
    }
    let reached = Search::run(graph, moves, &entries, &|_, _| true).states(graph);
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
        let nexts = &mut successors[state];
        nexts.extend(node.edges.iter().map(|&(_, target)| target));
        nexts.extend(node.parent);
        nexts.extend(graph.beginnings(state));
    }
    let mut seen: Vec<bool> = graph.states().map(|state| reached.contains(state)).collect();
    let mut flaws = Vec::new();
    for component in components::in_topological_order(&successors).0 {
        let state = component[0];
        let mut cut_off = components::postorder(&successors, state, &mut seen);
        if cut_off.pop().is_some() {
            flaws.push(Flaw::Unreachable { state, behind: StateSet::of(cut_off).members() });
        }
    }
    // Components that no edge joins were found in the reverse of the order written.
    flaws.reverse();
    flaws
}

/// The states that can stand in the bottom layer.
pub fn check_bottom(
    graph: &Graph,
    moves: &Moves,
    reached: &StateSet,
    flaws: &mut Vec<Flaw>,
) -> StateSet {
    let popper_in = |leaf| graph.lineage(leaf).find(|&state| graph.nodes[state].pops);
    let entries = graph.entries(&|edge| edge.verb.clears_stack() && reached.contains(edge.source));
    // What lies beyond a misplaced popper is misplaced by the same mistake, so the search ends
    // there.
    let follow = |leaf, edge: Arrow| edge.verb.replaces_layer() && popper_in(leaf).is_none();
    let search = Search::run(graph, moves, &entries, &follow);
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
pub fn covers(graph: &Graph, moves: &Moves) -> (Vec<StateSet>, Vec<(Arrow, usize)>) {
    let value_poppers: Vec<usize> =
        graph.states().filter(|&state| graph.nodes[state].pops_value).collect();
    let mut covered_by = vec![StateSet::default(); graph.nodes.len()];
    let mut answers = Vec::new();
    let mut led_to: Vec<Option<StateSet>> = vec![None; graph.nodes.len()];
    for push in graph.edges().filter(|edge| edge.verb.adds_layer()) {
        let states = led_to[push.target].get_or_insert_with(|| {
            let by_goto = |_, edge: Arrow| edge.verb.replaces_layer();
            Search::run(graph, moves, &[Entry::Edge(push)], &by_goto).states(graph)
        });
        let covered = &mut covered_by[push.source];
        for &popper in &value_poppers {
            if states.contains(popper) && !covered.contains(popper) {
                answers.push((push, popper));
            }
        }
        covered.add_all(states);
    }
    (covered_by, answers)
}
