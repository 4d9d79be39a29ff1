//! Checks each `history(..)`.

use proc_macro2::TokenStream;
use syn::Type;

use super::state::State;
use crate::errors::{Errors, error_over};
use crate::expression::shape::has_call;
use crate::expression::{expression_text, mention};
use crate::graph::Graph;
use crate::parse::{HISTORY_HELP, Param};
use crate::recovery::Doubts;
use crate::tokens::{snake_case, spelling, unraw};

/// Marks in `graph` the parents that can begin in any child.
pub fn check(
    graph: &mut Graph,
    states: &[State],
    context: &[Param],
    doubts: &mut Doubts,
    errors: &mut Errors,
) {
    for (index, state) in states.iter().enumerate() {
        let Some((keyword, place)) = &state.declared.history else { continue };
        let (name, is_sure) = (&state.name, !doubts.about(index) && !doubts.hierarchy);
        let parents = || graph.lineage(index).skip(1).map(|parent| &states[parent]);
        if state.declared.children.is_empty() {
            if is_sure {
                let help = "put `history` on the parent that lists it in `children(..)`";
                errors.at(*keyword, format!("`{name}` has no children to remember"), help);
            }
        } else if let Err(error) = check_owner(place, context, parents()) {
            if is_sure {
                errors.push(error);
            }
            doubts.states.insert(index);
            continue;
        } else if let Some(outer) = parents().find(|outer| place_of(outer) == place_of(state)) {
            let problem =
                format!("`{}` keeps its `history` there, and a place holds one child", outer.name);
            errors.over(place, problem, format!("give `{name}` a place of its own"));
        }
        graph.nodes[index].remembers = !graph.nodes[index].children.is_empty();
    }
}

/// Checks that `place` lies in something that lasts and can be written. `history(None)` would
/// compile, and remember nothing.
fn check_owner<'a>(
    place: &TokenStream,
    context: &[Param],
    parents: impl Iterator<Item = &'a State>,
) -> syn::Result<()> {
    let is_named = |name: &str| mention(place, name).is_some();
    let parents: Vec<&State> = parents.filter(|it| is_named(&snake_case(&it.name))).collect();
    let params: Vec<&Param> = context.iter().filter(|it| is_named(&unraw(&it.name))).collect();
    if is_named("self") || parents.iter().any(|parent| parent.declared.lend.is_some()) {
        return Ok(());
    }
    let (problem, help) = match (&params[..], parents.first()) {
        // A call may lead through a cell.
        ([Param { name, ty: Type::Reference(shared) }], _)
            if shared.mutability.is_none() && !has_call(place) =>
        {
            (
                format!("`history` writes to its place, and `{name}` is a shared reference"),
                format!("declare it as `{name}: &mut {}`", spelling(&shared.elem)),
            )
        }
        ([_, ..], _) => return Ok(()),
        ([], Some(State { name, .. })) => (
            format!("`{name}` does not lend its data, so no `history` can be kept there"),
            format!("add `lend` to the `#[state(..)]` of `{name}`"),
        ),
        ([], None) => (
            "`history` names a place in the context, in a parent that lends, or in `self`".into(),
            HISTORY_HELP.into(),
        ),
    };
    Err(error_over(place, problem, help))
}

/// The place as a descendant would write it.
fn place_of(state: &State) -> Option<String> {
    let text = expression_text(&state.declared.history.as_ref()?.1);
    let text = text.trim_start_matches("&mut ").trim_start_matches('*');
    Some(match text.strip_prefix("self.") {
        Some(field) => format!("{}.{field}", snake_case(&state.name)),
        None => text.to_owned(),
    })
}
