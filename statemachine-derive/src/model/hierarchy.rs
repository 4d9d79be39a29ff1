//! Makes trees of the `children(..)` lists.

use proc_macro2::Ident;

use super::edges::{Found, Lookup};
use super::state::State;
use crate::errors::Errors;
use crate::graph::{Graph, Node};

/// The most states in one layer. Generated code grows with its square.
const MAX_LEVELS: usize = 16;

/// A graph with parents and first children only, and whether the hierarchy is spoiled.
pub fn link(states: &mut [State], lookup: &mut Lookup, errors: &mut Errors) -> (Graph, bool) {
    let unlinked = Graph { nodes: vec![Node::default(); states.len()] };
    let mut graph = unlinked.clone();
    let mut spoiled = false;
    for parent in 0..states.len() {
        spoiled |= !check_lend(&states[parent], errors);
        for name in std::mem::take(&mut states[parent].declared.children) {
            let child = match lookup.find(&name, errors) {
                Found::State(child) => child,
                Found::Guess(child)
                    if graph.nodes[child].parent.is_none() && !graph.is_within(parent, child) =>
                {
                    child
                }
                Found::ConfiguredOut => continue,
                Found::Guess(_) | Found::Unknown => {
                    spoiled = true;
                    continue;
                }
            };
            if can_adopt(&graph, states, parent, child, &name, errors) {
                graph.nodes[child].parent = Some(parent);
                graph.nodes[parent].first_child.get_or_insert(child);
                states[parent].children.push(child);
            } else {
                spoiled = true;
            }
        }
    }

    let is_first_too_deep =
        |&state: &usize| graph.lineage(state).take(MAX_LEVELS + 2).count() == MAX_LEVELS + 1;
    if let Some(state) = (0..states.len()).find(is_first_too_deep) {
        let name = &states[state].name;
        let problem =
            format!("`{name}` is nested more than {MAX_LEVELS} levels deep, which is the limit");
        errors.at(
            name.span(),
            problem,
            "flatten it, or keep the inner states as a machine in a field",
        );
        return (unlinked, true);
    }
    // A parent whose attribute was not understood may have meant to `lend`.
    let may_lend = |state: &State| state.declared.spoiled && !state.children.is_empty();
    (graph, spoiled || states.iter().any(may_lend))
}

fn check_lend(state: &State, errors: &mut Errors) -> bool {
    match state.declared.lend {
        Some(span) if state.declared.children.is_empty() => {
            if !state.declared.spoiled {
                let problem = format!("`{}` has no children to lend its data to", state.name);
                errors.at(span, problem, "list them with `children(..)`, or remove `lend`");
            }
            false
        }
        _ => true,
    }
}

fn can_adopt(
    graph: &Graph,
    states: &[State],
    parent: usize,
    child: usize,
    name: &Ident,
    errors: &mut Errors,
) -> bool {
    let parent_name = &states[parent].name;
    match graph.nodes[child].parent {
        Some(other) if other == parent => {
            errors.at(
                name.span(),
                format!("`{name}` is listed twice as a child of `{parent_name}`"),
                "remove one",
            );
        }
        Some(other) => {
            let problem =
                format!("`{name}` has two parents, `{}` and `{parent_name}`", states[other].name);
            errors.at(
                name.span(),
                problem,
                "list it under one; to share behaviour with both, put one parent inside the other",
            );
        }
        None if graph.is_within(parent, child) => {
            let between = graph.lineage(parent).take_while(|&state| state != child);
            let mut cycle: Vec<String> =
                between.map(|state| states[state].name.to_string()).collect();
            cycle.push(name.to_string());
            cycle.reverse();
            let problem =
                format!("`{name}` would be its own ancestor: {} > {name}", cycle.join(" > "));
            errors.at(
                name.span(),
                problem,
                format!("remove `{name}` from the children of `{parent_name}`"),
            );
        }
        None => return true,
    }
    false
}
