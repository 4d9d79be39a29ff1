//! The user's own expressions: durations, and the defaults and answers of queries.
//!
//! A name in one may come from a `macro_rules`, and so see only what has the same hygiene. Each is
//! therefore bound by the very token that first mentions it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::expression::{mention, unify};
use crate::plan::{Param, Plan, Traits};
use crate::tokens::{snake_case, unraw};

/// The `self` that `expression` can see.
pub fn receiver(expression: &TokenStream) -> Ident {
    mention(expression, "self").unwrap_or_else(|| Ident::new("self", Span::call_site()))
}

/// The lending parents of a method that holds an expression, under names that hide nothing from it.
pub fn parents(plan: &Plan, traits: &Traits) -> Vec<Param> {
    let mut parents = plan.lent_params(traits, false);
    for Param { name, .. } in &mut parents {
        *name = format_ident!("__{name}");
    }
    parents
}

/// `expression` in a method of `traits`, where it can read `params`, and each lending parent by its
/// name in snake case.
pub fn in_scope(
    plan: &Plan,
    traits: &Traits,
    params: &[Param],
    expression: &TokenStream,
) -> TokenStream {
    let lent = parents(plan, traits);
    let parents = traits.lenders.iter().map(|&lender| snake_case(&plan.states[lender].name));
    let own = params.iter().map(|param| unraw(&param.name));
    let (mut names, mut values) = (Vec::new(), Vec::new());
    for (name, param) in own.zip(params).chain(parents.zip(&lent)) {
        if let Some(name) = mention(expression, &name).filter(|it| !names.contains(it)) {
            names.push(name);
            values.push(&param.name);
        }
    }
    // The borrow counts as a use, for a mention that turns out to be something else.
    let bind =
        names.first().map(|_| quote!(let (#(#names,)*) = (#(#values,)*); let _ = (#(&#names,)*);));
    names.push(receiver(expression));
    let (krate, expression) = (&plan.krate, unify(expression, &names));
    quote!({ #bind #krate::__private::expression!(#expression) })
}
