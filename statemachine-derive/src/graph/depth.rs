//! How deep the stack can get.

use super::search::Search;
use super::{Arrow, Entry, Flaw, Graph, Moves, Verb, components};

/// The greatest depth, unless a cycle grows the stack.
///
/// A goto keeps what lies under a layer, and a push adds that layer to it. So where no cycle holds
/// a push, the leaves of one component can grow to the same height. Each overlay can stand on all
/// the rest.
pub fn check(graph: &Graph, moves: &Moves, flaws: &mut Vec<Flaw>) -> Option<usize> {
    let keeping_stack =
        |leaf: usize| moves[leaf].iter().filter(|(edge, _)| !edge.verb.clears_stack());
    let successors: Vec<Vec<usize>> =
        graph.states().map(|leaf| keeping_stack(leaf).map(|&(_, next)| next).collect()).collect();
    let (components, component_of) = components::in_topological_order(&successors);

    // For each component, the most states that one of its layers and those above it can come to hold.
    let mut height = vec![0; components.len()];
    let mut growing: Vec<Option<(usize, Arrow)>> = vec![None; components.len()];
    for (index, component) in components.into_iter().enumerate().rev() {
        for leaf in component {
            let layer = graph.lineage(leaf).count();
            height[index] = height[index].max(layer);
            for &(edge, next) in keeping_stack(leaf) {
                let next = component_of[next];
                match edge.verb {
                    Verb::Push if next == index => {
                        growing[index] = growing[index].or(Some((leaf, edge)))
                    }
                    Verb::Push => height[index] = height[index].max(layer + height[next]),
                    Verb::Goto | Verb::Reset => height[index] = height[index].max(height[next]),
                }
            }
        }
    }

    let height = |entry: Entry| {
        graph.leaves(entry.target()).map(|leaf| height[component_of[leaf]]).max().unwrap_or(0)
    };
    let bottom = graph.entries(&|edge| edge.verb.clears_stack()).into_iter().map(height).max();
    let mut max_depth =
        Some(bottom.unwrap_or(1) + graph.overlay_entries().map(height).sum::<usize>());
    for (leaf, push) in growing.into_iter().flatten() {
        flaws.push(growth(graph, moves, leaf, push));
        max_depth = None;
    }
    max_depth
}

/// The shortest cycle that leaves `leaf` by `push`.
fn growth(graph: &Graph, moves: &Moves, leaf: usize, push: Arrow) -> Flaw {
    let search =
        Search::run(graph, moves, &[Entry::Edge(push)], &|_, edge| !edge.verb.clears_stack());
    let edges = search.route_to(leaf).into_iter().filter_map(|entry| match entry {
        Entry::Edge(edge) => Some(edge),
        Entry::Start(_) | Entry::Overlay(_) => None,
    });
    Flaw::Growth { cycle: edges.collect() }
}
