//! What the edges allow the user's code, and what they need of it.

use std::collections::{HashMap, HashSet};

use super::{Grant, Steps};
use crate::graph::{Analysis, Verb};
use crate::model::{Edge, Machine, Way};
use crate::tokens::spelling;

pub fn plan(machine: &Machine, analysis: &Analysis) -> Steps {
    let mut steps = Steps::default();
    let mut numbers = HashMap::new();
    for edge in &machine.edges {
        let number = match (edge.way, &edge.payload) {
            (Way::Quit, _) | (_, None) => 0,
            (Way::Enter(..) | Way::Pop, Some(ty)) => {
                *numbers.entry(spelling(ty)).or_insert_with(|| {
                    steps.payloads.push(ty.clone());
                    steps.payloads.len() - 1
                })
            }
        };
        steps.payload_of.push(number);
    }
    let mut seen = HashSet::new();
    for (edge, &number) in machine.edges.iter().zip(&steps.payload_of) {
        let popped = (edge.way == Way::Pop && edge.payload.is_some()).then_some(number);
        steps.is_first.push(seen.insert((edge.from, edge.way, popped)));
    }
    grant(machine, &steps.is_first, &mut steps.grants);
    deliver(machine, analysis, &mut steps);
    // The fallback allows every conversion.
    if !machine.doubts.about_some_state() {
        exit(machine, &steps.is_first, &mut steps.exits);
        carry(machine, &mut steps);
    }
    steps
}

fn grant(machine: &Machine, is_first: &[bool], grants: &mut Vec<(usize, Grant)>) {
    let Machine { graph, edges, doubts, .. } = machine;
    let mut verbs: Vec<Verb> = Vec::new();
    let mut quit = None;
    for index in machine.edges_of(None) {
        match edges[index].way {
            Way::Enter(verb, _) if verb.adds_layer() => {}
            Way::Enter(verb, _) => verbs.extend(Some(verb).filter(|verb| !verbs.contains(verb))),
            Way::Pop | Way::Quit => quit = quit.or(Some(index)),
        }
    }
    // Without any initial state there is one error already, and `start` should not add another.
    let none_is_initial = graph.nodes.iter().all(|node| !node.initial);
    for state in graph.states() {
        if graph.nodes[state].initial || none_is_initial || doubts.about(state) {
            grants.push((state, Grant::Start));
        }
        if doubts.about(state) {
            continue;
        }
        let own = machine.edges_of(Some(state)).filter(|&index| is_first[index]);
        for index in own.filter(|&index| !machine.shares(state, edges[index].way)).chain(quit) {
            grants.push((state, Grant::Edge(index)));
        }
        for &verb in verbs.iter().filter(|&&verb| machine.shares_verb(state, verb)) {
            let is_target =
                |&outer: &usize| machine.index_of(None, Way::Enter(verb, outer)).is_some();
            grants.push((
                state,
                Grant::Shared(verb, graph.lineage(state).filter(is_target).collect()),
            ));
        }
    }
}

fn deliver(machine: &Machine, analysis: &Analysis, steps: &mut Steps) {
    let mut seen = HashSet::new();
    for &(push, popper) in analysis.answers.iter().filter(|_| !machine.doubts.hierarchy) {
        let way = Way::Enter(push.verb, push.target);
        let Some(pushed) = machine.index_of(Some(push.source), way) else { continue };
        for pop in machine.edges_of(Some(popper)) {
            let is_value =
                matches!(machine.edges[pop], Edge { way: Way::Pop, payload: Some(_), .. });
            if is_value && seen.insert((push.source, steps.payload_of[pop])) {
                match steps.deliveries.last_mut() {
                    Some((last, list)) if *last == push.source => list.push((pushed, pop)),
                    _ => steps.deliveries.push((push.source, vec![(pushed, pop)])),
                }
            }
        }
    }
}

/// A state exits on each of its gotos, but for those to its descendants.
fn exit(machine: &Machine, is_first: &[bool], exits: &mut Vec<(Option<usize>, Option<usize>)>) {
    let Machine { graph, edges, doubts, .. } = machine;
    if doubts.hierarchy || !graph.is_nested() {
        return exits.push((None, None));
    }
    for state in graph.states() {
        if graph.nodes[state].children.is_empty() {
            exits.push((Some(state), None));
            continue;
        }
        let own = machine.edges_of(Some(state)).filter(|&at| !machine.shares(state, edges[at].way));
        let shared = machine.edges_of(None).filter(|&at| machine.shares(state, edges[at].way));
        for index in own.chain(shared).filter(|&index| is_first[index]) {
            match edges[index].way {
                Way::Enter(verb, to)
                    if verb.replaces_layer() && !graph.is_descendant(to, state) =>
                {
                    exits.push((Some(state), Some(to)));
                }
                Way::Enter(..) | Way::Pop | Way::Quit => {}
            }
        }
    }
}

/// Where all the edges to a target agree on its payload, one impl serves every source, so that a
/// helper which is generic over the source can pass that type.
fn carry(machine: &Machine, steps: &mut Steps) {
    let mut carrying = vec![Vec::new(); machine.states.len()];
    for (index, edge) in machine.edges.iter().enumerate() {
        if let (Way::Enter(_, to), Some(_)) = (edge.way, &edge.payload) {
            carrying[to].push(index);
        }
    }
    for edges in carrying {
        let agree = edges.iter().all(|&at| steps.payload_of[at] == steps.payload_of[edges[0]]);
        let needed = if agree { 1 } else { edges.len() };
        steps.carriers.extend(edges.into_iter().take(needed).map(|edge| (edge, agree)));
    }
}
