//! The proofs against brute force: every stack that a small random machine can have.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;

/// A layer's states, outermost first, and how it came to be.
type Layer = (Vec<usize>, Option<Entry>);

/// What running a machine in every way shows.
#[derive(Default)]
struct Seen {
    states: BTreeSet<usize>,
    bottom: BTreeSet<usize>,
    /// Each pusher, with each state in a layer that came from its push.
    covers: BTreeSet<(usize, usize)>,
    /// Each overlay, with each state in its layer.
    overlays: BTreeSet<(usize, usize)>,
    max_depth: usize,
    grows: bool,
}

fn random_graph(rng: &mut Rng) -> Graph {
    let count = rng.usize(1..=6);
    let mut nodes = vec![Node::default(); count];
    let is_nested = rng.bool();
    for state in 0..count {
        if is_nested && state > 0 && rng.u8(..3) == 0 {
            let parent = rng.usize(..state);
            nodes[state].parent = Some(parent);
            nodes[parent].children.push(state);
        }
        let node = &mut nodes[state];
        node.initial = rng.u8(..8) < if state == 0 { 7 } else { 1 };
        node.pops = rng.u8(..4) == 0;
        node.pops_value = node.pops && rng.bool();
        for _ in 0..rng.usize(..3) {
            let verb = [Verb::Goto, Verb::Goto, Verb::Goto, Verb::Push, Verb::Push, Verb::Reset]
                [rng.usize(..6)];
            let edge = (verb, rng.usize(..count));
            if !node.edges.contains(&edge) {
                node.edges.push(edge);
            }
        }
    }
    let mut overlays: Vec<usize> = (1..count).filter(|_| rng.u8(..6) == 0).collect();
    overlays.truncate(2);
    Graph { nodes, overlays }
}

/// The layer that entering `target` makes.
fn layer_of(graph: &Graph, target: usize) -> Vec<usize> {
    let mut layer = vec![target];
    while let Some(parent) = graph.nodes[layer[0]].parent {
        layer.insert(0, parent);
    }
    while let Some(&child) = graph.nodes[layer[layer.len() - 1]].children.first() {
        layer.push(child);
    }
    layer
}

/// Only the top layer acts here. A pop, or a step of a paused layer, leads to no new stack.
fn run_every_way(graph: &Graph) -> Seen {
    let mut seen = Seen::default();
    let initial = (0..graph.nodes.len()).filter(|&state| graph.nodes[state].initial);
    let mut stacks: Vec<Vec<Layer>> =
        initial.map(|state| vec![(layer_of(graph, state), None)]).collect();
    let mut next = 0;
    while let Some(stack) = stacks.get(next).cloned() {
        next += 1;
        let ((top, push), under) = stack.split_last().unwrap();
        seen.states.extend(top);
        seen.max_depth = seen.max_depth.max(stack.iter().map(|(layer, _)| layer.len()).sum());
        match push {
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
        for opened in
            graph.overlay_entries().filter(|&it| stack.iter().all(|layer| layer.1 != Some(it)))
        {
            // One stack is enough to show what an overlay can do in a machine that grows.
            let after = [&stack[..], &[(layer_of(graph, opened.target()), Some(opened))]].concat();
            if (!seen.grows || stack.len() == 1) && !stacks.contains(&after) {
                stacks.push(after);
            }
        }
        for &source in top {
            for &(verb, target) in &graph.nodes[source].edges {
                let layer = layer_of(graph, target);
                let after = match verb {
                    Verb::Goto => [under, &[(layer, *push)]].concat(),
                    Verb::Push if repeats => continue,
                    Verb::Push => {
                        [&stack[..], &[(layer, Some(Entry::Edge(Arrow { source, verb, target })))]]
                            .concat()
                    }
                    Verb::Reset => vec![(layer, None)],
                };
                if !stacks.contains(&after) {
                    stacks.push(after);
                }
            }
        }
    }
    seen
}

fn members(set: &StateSet) -> BTreeSet<usize> {
    set.members().into_iter().collect()
}

/// Follows `edges` from `layer`, checking that each is there to be taken.
fn follow(
    graph: &Graph,
    mut layer: Vec<usize>,
    edges: impl IntoIterator<Item = Arrow>,
) -> Vec<usize> {
    for Arrow { source, verb, target } in edges {
        assert!(layer.contains(&source) && graph.nodes[source].edges.contains(&(verb, target)));
        layer = layer_of(graph, target);
    }
    layer
}

/// Checks `graph`, and names what was true of it.
fn compare(graph: &Graph) -> Vec<&'static str> {
    let (analysis, seen) = (graph.analyze(), run_every_way(graph));
    if seen.states.is_empty() {
        assert!(analysis.flaws.contains(&Flaw::NoInitial));
        return vec!["no initial"];
    }
    let mut unreached = BTreeSet::new();
    let mut found = Vec::new();
    for flaw in &analysis.flaws {
        found.push(match flaw {
            Flaw::NoInitial => panic!("there is an initial state"),
            Flaw::Unreachable { state, behind } => {
                assert!(behind.iter().chain([state]).all(|&state| unreached.insert(state)));
                "unreachable"
            }
            Flaw::Underflow { popper, route } => {
                let gotos = route[1..].iter().map(|entry| match *entry {
                    Entry::Edge(edge) if edge.verb == Verb::Goto => edge,
                    _ => panic!("only a goto keeps to the bottom layer"),
                });
                assert!(follow(graph, layer_of(graph, route[0].target()), gotos).contains(popper));
                assert!(graph.nodes[*popper].pops && seen.bottom.contains(popper));
                "underflow"
            }
            Flaw::Growth { cycle } => {
                let start = layer_of(graph, cycle[cycle.len() - 1].target);
                assert_eq!(follow(graph, start.clone(), cycle.iter().copied()), start);
                assert!(
                    cycle[0].verb == Verb::Push
                        && cycle.iter().all(|edge| edge.verb != Verb::Reset)
                );
                "growth"
            }
            Flaw::SharedOverlay { .. } => "shared overlay",
            Flaw::OverlayPopsValue { .. } => "overlay pops a value",
            Flaw::PushWithinParent { .. } => "push within a parent",
            Flaw::TwoReceivers { .. } => "two receivers",
        });
    }
    assert_eq!(unreached, graph.states().filter(|state| !seen.states.contains(state)).collect());
    let underflows = seen.bottom.iter().any(|&state| graph.nodes[state].pops);
    assert_eq!(found.contains(&"underflow"), underflows);
    if !underflows {
        assert_eq!(members(&analysis.bottom), seen.bottom);
    }
    // The other proofs also look at states that no run reaches.
    if unreached.is_empty() {
        compare_stacking(graph, &analysis, &seen, &found);
        if !underflows && compare_overlays(graph, &analysis, &seen, &found) {
            found.push("sound overlay");
        }
        found.push(if seen.max_depth > 3 && !seen.grows { "deep" } else { "all reached" });
    }
    found
}

/// Says whether the graph has overlays, and they keep the rules.
fn compare_overlays(graph: &Graph, analysis: &Analysis, seen: &Seen, found: &[&str]) -> bool {
    let is_shared = seen.overlays.iter().any(|&(overlay, state)| {
        seen.bottom.contains(&state)
            || seen.covers.iter().any(|&(_, covering)| covering == state)
            || seen.overlays.iter().any(|&other| other.1 == state && other.0 != overlay)
    });
    assert_eq!(found.contains(&"shared overlay"), is_shared);
    if is_shared {
        return false;
    }
    let owned = graph.states().filter_map(|state| Some((analysis.overlay_of[state]?, state)));
    assert_eq!(owned.collect::<BTreeSet<_>>(), seen.overlays);
    let pops_value = seen.overlays.iter().any(|&(_, state)| graph.nodes[state].pops_value);
    assert_eq!(found.contains(&"overlay pops a value"), pops_value);
    !pops_value && !seen.overlays.is_empty()
}

fn compare_stacking(graph: &Graph, analysis: &Analysis, seen: &Seen, found: &[&str]) {
    assert_eq!(found.contains(&"growth"), seen.grows);
    assert_eq!(analysis.max_depth, (!seen.grows).then_some(seen.max_depth));

    let covers = graph.states().flat_map(|pusher| {
        members(&analysis.covered_by[pusher]).into_iter().map(move |state| (pusher, state))
    });
    assert_eq!(covers.collect::<BTreeSet<_>>(), seen.covers);

    let answers: BTreeSet<_> =
        seen.covers.iter().copied().filter(|&(_, state)| graph.nodes[state].pops_value).collect();
    assert_eq!(
        answers,
        analysis.answers.iter().map(|&(push, popper)| (push.source, popper)).collect()
    );
    let is_ambiguous = answers.iter().any(|&(inner, popper)| {
        let mut outer = layer_of(graph, inner).into_iter().take_while(|&state| state != inner);
        outer.any(|outer| answers.contains(&(outer, popper)))
    });
    assert_eq!(found.contains(&"two receivers"), is_ambiguous);
}

#[test]
fn a_few_sources_stand_for_all_in_any() {
    let facts = |graph: &Graph| {
        let seen = run_every_way(graph);
        let built: BTreeSet<_> = graph.analyze().built.iter().map(|&(state, _)| state).collect();
        (seen.states, seen.bottom, seen.covers, seen.max_depth, built)
    };
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let mut few = random_graph(rng);
        few.overlays.truncate(usize::from(seed % 4 == 0));
        let verb = if few.pausable().is_empty() { Verb::Goto } else { Verb::Reset };
        let (target, mut all) = (rng.usize(few.states()), few.clone());
        for source in few.states().filter(|&source| !few.is_within(source, target)) {
            all.nodes[source].edges.push((verb, target));
        }
        few.share(&[(verb, target)]);
        assert_eq!(facts(&few), facts(&all), "seed {seed}");
    }
}

#[test]
fn the_proofs_agree_with_brute_force() {
    let mut covered = BTreeSet::new();
    for seed in 0..6000 {
        let graph = random_graph(&mut Rng::with_seed(seed));
        let found = std::panic::catch_unwind(|| compare(&graph));
        covered.extend(found.unwrap_or_else(|_| panic!("seed {seed}: {graph:?}")));
    }
    let every_case = [
        "no initial",
        "unreachable",
        "underflow",
        "growth",
        "shared overlay",
        "overlay pops a value",
        "sound overlay",
        "push within a parent",
        "two receivers",
        "deep",
        "all reached",
    ];
    assert_eq!(covered, every_case.into());
}
