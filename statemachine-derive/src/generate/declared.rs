//! The hidden traits that hold what a variant declares in the user's own code: its triggers, its
//! duration and its `history`. As methods of the state, those have their `self` and `Self`.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::scope::{Scope, parents, receiver};
use super::{dispatch, timers};
use crate::expression::shape::{ends, refers_to_place};
use crate::plan::Plan;
use crate::tokens::generated_at;

/// A method that a state implements. Its parents follow its receiver.
pub struct Method {
    pub name: Ident,
    /// The `self` that the user's code can see.
    pub this: Ident,
    pub params: TokenStream,
    pub returns: TokenStream,
    pub body: TokenStream,
}

/// `<Walk as __Declared0>`.
pub fn path(plan: &Plan, state: usize) -> TokenStream {
    let (ty, name, args) = (&plan.states[state].ty, name(plan.states[state].traits), &plan.args);
    quote!(<#ty as #name #args>)
}

fn name(traits: usize) -> Ident {
    format_ident!("__Declared{traits}")
}

pub fn impls(plan: &Plan) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let mut declarations = vec![TokenStream::new(); plan.names.traits.len()];
    let (mut impls, mut seen) = (TokenStream::new(), HashSet::new());
    for state in plan.called() {
        let (traits, mut body) = (plan.states[state].traits, TokenStream::new());
        let turns = plan.hooks.iter().filter_map(|hook| dispatch::own_turn(plan, hook, state));
        for method in turns.chain(timers::duration_method(plan, state)).chain(history(plan, state))
        {
            let Method { name, this, params, returns, body: code } = method;
            let parents = parents(plan, plan.traits_of(state), true);
            if seen.insert((traits, name.clone())) {
                let signature = quote!(fn #name(&mut self, #(#parents,)* #params) #returns);
                declarations[traits].extend(quote!(#signature { __sm::off_the_graph() }));
            }
            body.extend(
                quote!(#[inline] fn #name(&mut #this, #(#parents,)* #params) #returns { #code }),
            );
        }
        if !body.is_empty() {
            let name = name(traits);
            impls.extend(plan.implement(quote!(#name #args), &plan.states[state].ty, body));
        }
    }
    for (traits, methods) in declarations.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        let name = name(traits);
        impls.extend(quote!(trait #name #params: __sm::Sized #bounds { #methods }));
    }
    impls
}

/// Writes any child that is entered to the place, and gives what that holds.
fn history(plan: &Plan, state: usize) -> Option<Method> {
    let ((_, place), id, context) =
        (plan.states[state].history.as_ref()?, &plan.names.id, &plan.context);
    let this = receiver(place);
    let scope = Scope::new(plan, Some((plan.traits_of(state), true)), context, &this, place);
    let (first, last) = ends(place);
    let deref = refers_to_place(place).then(|| quote_spanned!(generated_at(first)=> *));
    let (bind, place) = (scope.bind_as_declared(), scope.expression(place));
    // Spanned so that an error about its type underlines the place.
    let place = quote_spanned!(generated_at(last)=> (#place));
    let place = quote_spanned!(generated_at(first)=> &mut #deref #place);
    Some(Method {
        name: format_ident!("__history"),
        this,
        params: quote!(__entered: __sm::Option<#id>, #(#context),*),
        returns: quote!(-> __sm::Option<#id>),
        body: quote! {
            #bind
            __sm::Place::<#id>::remember(#place, __entered)
        },
    })
}
