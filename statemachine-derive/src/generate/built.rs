//! The states that the machine builds by itself: parents, the children that they begin in, and the
//! targets of triggers.

use proc_macro2::TokenStream;
use quote::quote;

use crate::plan::Plan;
use crate::tokens::relocate;

/// Each place gets the same tokens, so that a lack of `Default` is one error, at the first edge
/// that needs it.
pub fn by_default(plan: &Plan, index: usize) -> Option<TokenStream> {
    let state = &plan.states[index];
    let named = |state: usize| plan.states[state].ty.clone();
    let (span, role, other) = match (state.built_for, state.ancestors.last()) {
        (Some((span, target)), Some(&parent))
            if !plan.states[target].ancestors.contains(&index) =>
        {
            match &plan.states[parent].history {
                Some((keyword, _)) => (*keyword, quote!(RememberedChild), named(parent)),
                None => (span, quote!(FirstChild), named(parent)),
            }
        }
        (Some((span, target)), _) => (span, quote!(MissingParent), named(target)),
        (None, _) => {
            let edge = &plan.edges[state.defaulted_by?];
            (edge.span, quote!(TriggerTarget), edge.from.map_or_else(|| plan.ty.clone(), named))
        }
    };
    let ty = relocate(&state.ty, span);
    Some(quote!(<#ty as __sm::#role<#other>>::build()))
}
