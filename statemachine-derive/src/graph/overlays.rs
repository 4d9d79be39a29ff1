//! The rules for the layers that `any(push(..))` opens.

use super::search::Search;
use super::{Arrow, Entry, Flaw, Graph, Moves, StateSet};

/// For each state, the overlay that it belongs to. `taken` has those that stand in other layers.
pub fn check(
    graph: &Graph,
    moves: &Moves,
    mut taken: StateSet,
    flaws: &mut Vec<Flaw>,
) -> Vec<Option<usize>> {
    let mut overlay_of = vec![None; graph.nodes.len()];
    for &overlay in &graph.overlays {
        let is_shared = |leaf| graph.lineage(leaf).any(|state| taken.contains(state));
        // What lies beyond a shared state is shared by the same mistake.
        let follow = |leaf, edge: Arrow| edge.verb.replaces_layer() && !is_shared(leaf);
        let search = Search::run(graph, moves, &[Entry::Overlay(overlay)], &follow);
        if let Some(&leaf) = search.leaves.iter().find(|&&leaf| is_shared(leaf)) {
            // A `goto` to an overlay that pops has been blamed for the underflow.
            let pops = |flaw: &Flaw| matches!(flaw, Flaw::Underflow { popper, .. } if graph.leaves(overlay).any(|leaf| graph.is_within(leaf, *popper)));
            if !flaws.iter().any(pops) {
                flaws.push(Flaw::SharedOverlay { route: search.route_to(leaf) });
            }
            continue;
        }
        let states = search.states(graph);
        for state in states.members() {
            overlay_of[state] = Some(overlay);
            if graph.nodes[state].pops_value {
                flaws.push(Flaw::OverlayPopsValue { popper: state, overlay });
            }
        }
        taken.add_all(&states);
    }
    overlay_of
}
