//! The states that the machine builds by itself: parents, first children and the targets of timers.

use proc_macro2::TokenStream;
use quote::quote;

use crate::plan::Plan;
use crate::tokens::relocate;

/// Each place gets the same tokens, so that a lack of `Default` is one error, at the first edge
/// that needs it.
pub fn by_default(plan: &Plan, index: usize) -> Option<TokenStream> {
    let state = &plan.states[index];
    let (span, role, other) = match (state.built_for, state.ancestors.last()) {
        (Some((span, target)), Some(&parent))
            if !plan.states[target].ancestors.contains(&index) =>
        {
            (span, quote!(FirstChild), parent)
        }
        (Some((span, target)), _) => (span, quote!(MissingParent), target),
        (None, _) => {
            let edge = &plan.edges[state.timed_into_by?];
            (edge.span, quote!(TimerTarget), edge.from?)
        }
    };
    let (ty, other) = (relocate(&state.ty, span), &plan.states[other].ty);
    Some(quote!(<#ty as __sm::#role<#other>>::build()))
}
