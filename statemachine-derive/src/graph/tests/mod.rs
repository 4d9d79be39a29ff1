//! The proofs against brute force: every stack that a small random machine can have.

mod brute_force;

use std::collections::BTreeSet;

use fastrand::Rng;

use self::brute_force::{Seen, layers_of, path_to, run_every_way};
use super::*;

fn random_graph(rng: &mut Rng) -> Graph {
    let count = rng.usize(1..=6);
    let mut nodes = vec![Node::default(); count];
    let is_nested = rng.bool();
    for state in 0..count {
        if is_nested && state > 0 && rng.u8(..3) == 0 {
            let parent = rng.usize(..state);
            nodes[state].parent = Some(parent);
            nodes[parent].children.push(state);
            nodes[parent].remembers = rng.bool();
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

fn members(set: &StateSet) -> BTreeSet<usize> {
    set.members().into_iter().collect()
}

fn built(analysis: &Analysis) -> BTreeSet<usize> {
    analysis.built.iter().map(|&(state, _)| state).collect()
}

/// The layers that `edges` can lead to from `layers`. There are none if one cannot be taken.
fn follow(
    graph: &Graph,
    mut layers: Vec<Vec<usize>>,
    edges: impl IntoIterator<Item = Arrow>,
) -> Vec<Vec<usize>> {
    for Arrow { source, verb, target } in edges {
        assert!(graph.nodes[source].edges.contains(&(verb, target)));
        if !layers.iter().any(|layer| layer.contains(&source)) {
            return Vec::new();
        }
        layers = layers_of(graph, target);
    }
    layers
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
                let layers = follow(graph, layers_of(graph, route[0].target()), gotos);
                assert!(layers.concat().contains(popper));
                assert!(graph.nodes[*popper].pops && seen.bottom.contains(popper));
                "underflow"
            }
            Flaw::Growth { cycle } => {
                let starts = layers_of(graph, cycle[cycle.len() - 1].target);
                assert_eq!(follow(graph, starts.clone(), cycle.iter().copied()), starts);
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
        if !found.contains(&"push within a parent") {
            assert_eq!(built(&analysis), seen.built);
        }
        if graph.nodes.iter().any(|node| node.remembers && node.children.len() > 1) {
            found.push("history");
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
        let mut outer = path_to(graph, inner).into_iter().take_while(|&state| state != inner);
        outer.any(|outer| answers.contains(&(outer, popper)))
    });
    assert_eq!(found.contains(&"two receivers"), is_ambiguous);
}

/// `graph` with an edge of `any(..)` on every state that has it. A `goto` leaves overlays alone.
fn with_edge_everywhere(graph: &Graph, verb: Verb, target: usize) -> Graph {
    let in_overlays: BTreeSet<_> = run_every_way(graph).overlays.iter().map(|it| it.1).collect();
    let mut all = graph.clone();
    for source in graph.states() {
        let path = path_to(graph, source);
        if !path.contains(&target) && (verb == Verb::Reset || !in_overlays.contains(&path[0])) {
            all.nodes[source].edges.push((verb, target));
        }
    }
    all
}

#[test]
fn a_few_sources_stand_for_all_in_any() {
    let mut gotos_beside_overlays = 0;
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let mut few = random_graph(rng);
        few.overlays.truncate([0, 1, 2][seed as usize % 3]);
        let verb = if rng.bool() { Verb::Goto } else { Verb::Reset };
        if verb == Verb::Goto {
            // Where states push, the macro refuses `any(goto(..))`.
            few.nodes.iter_mut().for_each(|node| node.edges.retain(|edge| edge.0 != Verb::Push));
        }
        let target = rng.usize(few.states());
        let all = with_edge_everywhere(&few, verb, target);
        few.share(&[(verb, target)]);

        let seen = run_every_way(&all);
        let is_in_bottom = |(_, state): &(usize, usize)| seen.bottom.contains(state);
        if seen.states.is_empty() || seen.overlays.iter().any(is_in_bottom) {
            assert_ne!(few.analyze().flaws, [], "seed {seed}");
            continue;
        }
        assert_eq!(run_every_way(&few), seen, "seed {seed}");
        assert_eq!(built(&few.analyze()), built(&all.analyze()), "seed {seed}");
        let is_sound = compare(&few).contains(&"sound overlay");
        gotos_beside_overlays += usize::from(verb == Verb::Goto && is_sound);
    }
    assert!(gotos_beside_overlays > 10, "{gotos_beside_overlays}");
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
        "history",
        "deep",
        "all reached",
    ];
    assert_eq!(covered, every_case.into());
}
