//! Checks each `history(..)`.

use super::state::State;
use crate::errors::Errors;
use crate::expression::expression_text;
use crate::graph::Graph;
use crate::recovery::Doubts;
use crate::tokens::snake_case;

/// Marks in `graph` the parents that can begin in any child.
pub fn check(graph: &mut Graph, states: &[State], doubts: &Doubts, errors: &mut Errors) {
    for (index, state) in states.iter().enumerate() {
        let Some((keyword, place)) = &state.declared.history else { continue };
        let sharing = |outer: &usize| place_of(&states[*outer]) == place_of(state);
        if state.declared.children.is_empty() {
            if !doubts.about(index) {
                let problem = format!("`{}` has no children to remember", state.name);
                errors.at(
                    *keyword,
                    problem,
                    "put `history` on the parent that lists it in `children(..)`",
                );
            }
        } else if let Some(outer) = graph.lineage(index).skip(1).find(sharing) {
            let problem = format!(
                "`{}` keeps its `history` there, and a place holds one child",
                states[outer].name
            );
            errors.over(place, problem, format!("give `{}` a place of its own", state.name));
        }
        graph.nodes[index].remembers = !graph.nodes[index].children.is_empty();
    }
}

/// The place as a descendant would write it.
fn place_of(state: &State) -> Option<String> {
    let text = expression_text(&state.declared.history.as_ref()?.1);
    Some(match text.strip_prefix("self.") {
        Some(field) => format!("{}.{field}", snake_case(&state.name)),
        None => text,
    })
}
