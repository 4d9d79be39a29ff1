//! How deep the stack can get.

use super::search::Search;
use super::{Arrow, Entry, Flaw, Graph, Moves, Verb, components};

/// The greatest depth, unless a cycle grows the stack.
///
/// A goto keeps what lies under a layer, and a push adds that layer to it. So where no cycle holds
/// a push, the leaves of one component have the same most states under them.
pub fn check(graph: &Graph, moves: &Moves, flaws: &mut Vec<Flaw>) -> Option<usize> {
    let keeping_stack =
        |leaf: usize| moves[leaf].iter().filter(|(edge, _)| !edge.verb.clears_stack());
    let successors: Vec<Vec<usize>> =
        graph.states().map(|leaf| keeping_stack(leaf).map(|&(_, next)| next).collect()).collect();
    let components = components::in_topological_order(&successors);
    let mut component_of = vec![0; moves.len()];
    for (index, component) in components.iter().enumerate() {
        for &leaf in component {
            component_of[leaf] = index;
        }
    }

    let mut under = vec![0; components.len()];
    let mut max_depth = 0;
    let mut growing: Vec<Option<(usize, Arrow)>> = vec![None; components.len()];
    for (index, component) in components.into_iter().enumerate() {
        for leaf in component {
            let depth = under[index] + graph.lineage(leaf).count();
            max_depth = max_depth.max(depth);
            for &(edge, next) in keeping_stack(leaf) {
                let next = component_of[next];
                match edge.verb {
                    Verb::Push if next == index => {
                        growing[index] = growing[index].or(Some((leaf, edge)))
                    }
                    Verb::Push => under[next] = under[next].max(depth),
                    Verb::Goto | Verb::Reset => under[next] = under[next].max(under[index]),
                }
            }
        }
    }

    let mut max_depth = Some(max_depth);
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
        Entry::Start(_) => None,
    });
    Flaw::Growth { cycle: edges.collect() }
}
