//! Which states must implement their hooks trait.

use super::{Hook, Role};
use crate::graph::Analysis;
use crate::model::Machine;

/// Whether there is something that only the code of `state` can do, or no way to tell if it has any.
pub fn is_needed(machine: &Machine, analysis: &Analysis, hooks: &[Hook], state: usize) -> bool {
    let Machine { graph, edges, generics, .. } = machine;
    let is_asked = |query: &Hook| {
        let passes_it_on = query.opened_by.contains(&state) && !analysis.bottom.contains(state);
        graph.nodes[state].children.is_empty() && !passes_it_on
    };
    !generics.params.is_empty()
        || machine.edges_of(Some(state)).any(|edge| edges[edge].trigger.is_none())
        || hooks.iter().filter(lacks_default).any(is_asked)
}

/// The label of the error for a state that lacks its impl.
pub fn reason(machine: &Machine, hooks: &[Hook]) -> String {
    match (hooks.iter().find(lacks_default), machine.generics.params.is_empty()) {
        (Some(query), _) => {
            format!("every state must answer `{}`, which has no default", query.name)
        }
        (None, false) => "every state of a generic machine needs its impl".to_owned(),
        (None, true) => "it declares edges that only its hooks can take".to_owned(),
    }
}

fn lacks_default(hook: &&Hook) -> bool {
    matches!(hook.role, Role::Query(_)) && hook.default.is_none()
}
