//! Makes trees of the `children(..)` lists.

use proc_macro2::Ident;

use super::edges::Resolver;
use super::lookup::Found;
use super::state::State;
use crate::errors::Errors;
use crate::graph::{Graph, Node};

/// The most states in one layer. Generated code grows with its square.
const MAX_LEVELS: usize = 16;

/// A graph that has all but its edges.
pub fn link(states: &[State], Resolver { lookup, doubts, errors }: &mut Resolver) -> Graph {
    let node = |State { declared, .. }: &State| Node {
        initial: declared.initial.is_some(),
        ..Node::default()
    };
    let unlinked = Graph { nodes: states.iter().map(node).collect(), overlays: Vec::new() };
    let mut graph = unlinked.clone();
    for (parent, state) in states.iter().enumerate() {
        if let Some(lend) = state.declared.lend.filter(|_| state.declared.children.is_empty()) {
            doubts.hierarchy = true;
            if !doubts.about(parent) {
                let problem = format!("`{}` has no children to lend its data to", state.name);
                errors.at(lend, problem, "list them with `children(..)`, or remove `lend`");
            }
        }
        for name in &state.declared.children {
            let child = match lookup.find(name, errors) {
                Found::State(child) => child,
                Found::Guess(child)
                    if graph.nodes[child].parent.is_none() && !graph.is_within(parent, child) =>
                {
                    child
                }
                Found::ConfiguredOut => continue,
                Found::Guess(_) | Found::Unknown => {
                    doubts.hierarchy = true;
                    continue;
                }
            };
            if can_adopt(&graph, states, parent, child, name, errors) {
                graph.nodes[child].parent = Some(parent);
                graph.nodes[parent].children.push(child);
            } else {
                doubts.hierarchy = true;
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
        doubts.hierarchy = true;
        return unlinked;
    }
    // A parent whose attribute was not understood may have meant to `lend`.
    let may_lend = |state| doubts.about(state) && !graph.nodes[state].children.is_empty();
    doubts.hierarchy |= graph.states().any(may_lend);
    graph
}

/// Whether `parent` can take `child`, which it lists as `name`. If not, this reports why.
fn can_adopt(
    graph: &Graph,
    states: &[State],
    parent: usize,
    child: usize,
    name: &Ident,
    errors: &mut Errors,
) -> bool {
    let parent_name = &states[parent].name;
    let (problem, help) = match graph.nodes[child].parent {
        Some(other) if other == parent => {
            (format!("`{name}` is listed twice as a child of `{parent_name}`"), "remove one".into())
        }
        Some(other) => (
            format!("`{name}` has two parents, `{}` and `{parent_name}`", states[other].name),
            "list it under one; to share behaviour with both, put one parent inside the other"
                .into(),
        ),
        None if graph.is_within(parent, child) => {
            let between = graph.lineage(parent).take_while(|&state| state != child);
            let mut cycle: Vec<String> =
                between.map(|state| states[state].name.to_string()).collect();
            cycle.push(name.to_string());
            cycle.reverse();
            (
                format!("`{name}` would be its own ancestor: {} > {name}", cycle.join(" > ")),
                format!("remove `{name}` from the children of `{parent_name}`"),
            )
        }
        None => return true,
    };
    errors.at(name.span(), problem, help);
    false
}
