//! Impls for a machine that has an error, and so will never run.
//!
//! A state whose attribute was not understood is given every edge. The user's hooks then compile
//! whatever was meant, and the one mistake stays one error.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{held, payload};
use crate::plan::{Plan, State};
use crate::tokens::Fragment;

pub fn impls(plan: &Plan) -> TokenStream {
    if plan.fallback.states.is_empty() {
        return TokenStream::new();
    }
    let machine = &plan.ty;
    let targets =
        plan.states.iter().map(|State { ty, .. }| plan.marker(quote!(__HasState<#ty>), machine));
    let edges = plan.fallback.states.iter().map(|&state| every_edge(plan, &plan.states[state].ty));
    let any = plan.fallback.any.then(|| every_any_edge(plan));
    // Where the user's code names the enum's namesake as a type, rustc finds the enum.
    let enum_as_state = plan.fallback.namesake.map(|state| {
        let (state, edges) = (inert_state(plan, machine, state), every_edge(plan, machine));
        quote!(#state #edges)
    });
    let is_mistaken = plan.marker(quote!(__sm::Mistaken), machine);
    quote! {
        #is_mistaken
        trait __HasState<__Target> {}
        #(#targets)*
        #(#edges)*
        #any
        #enum_as_state
    }
}

/// Leaves these names unresolved. rustc keeps quiet about that beside a `compile_error!`, and about
/// each use of them, but checks no types until it is mended. Without this:
///
/// ```text
/// #[machine(context = World)]
/// error: method `enter` has 2 parameters but the declaration has 1, and so on for each hook
/// ```
pub fn unknown_items(plan: &Plan) -> Option<TokenStream> {
    let (vis, names) = (&plan.item_vis, &plan.fallback.unknown_items);
    names.first().map(|_| quote!(#vis use self::{#(__NotUnderstood as #names),*};))
}

/// Where the user's code names as a value the state that is named like the enum, rustc finds this.
pub fn namesake_value(plan: &Plan) -> Option<TokenStream> {
    let State { name, ty, .. } =
        Some(&plan.states[plan.fallback.namesake?]).filter(|state| state.data.is_unit())?;
    let (vis, mut name) = (&plan.item_vis, name.clone());
    name.set_span(proc_macro2::Span::call_site());
    Some(quote!(#vis const #name: #ty = #ty {};))
}

/// A bound on the type parameter `state`, if the enum passes for a state too.
pub fn is_not_the_enum(plan: &Plan, state: &Ident) -> TokenStream {
    let machine = &plan.ty;
    plan.fallback.namesake.map(|_| quote!(#machine: __HasState<#state>)).unwrap_or_default()
}

/// `State` for a type that no variant holds.
fn inert_state(plan: &Plan, ty: &Fragment, state: usize) -> TokenStream {
    let machine = &plan.ty;
    let held = plan.generics.params.first().map(|_| held::held(plan, ty, None));
    let body = quote! {
        const INDEX: __sm::usize = #state;

        fn into_enum(self) -> #machine { __sm::off_the_graph() }
    };
    let state = plan.implement(quote!(__sm::State<#machine>), ty, body);
    quote!(#held #state)
}

fn every_edge(plan: &Plan, ty: &Fragment) -> TokenStream {
    let (machine, payload) = (&plan.ty, payload::payload_type(plan));
    let bounds = &plan.bounds;
    let is_state = plan.bounds_and(quote!(#machine: __HasState<__Target>));
    let to_any_state = plan.params_and(quote!(__Target: __sm::State<#machine>));
    let of_any_type = plan.params_and(quote!(__Value));
    let flags = [quote!(__sm::CanPop<#machine>), quote!(__sm::CanQuit<#machine>)]
        .map(|tr| plan.marker(tr, ty));
    quote! {
        #(#flags)*
        impl #to_any_state __sm::CanGoto<#machine, __Target> for #ty #is_state {}
        impl #to_any_state __sm::CanPush<#machine, __Target> for #ty #is_state {}
        impl #to_any_state __sm::CanReset<#machine, __Target> for #ty #is_state {}

        impl #to_any_state __sm::CanGotoWith<#machine, __Target> for #ty #is_state {
            type Proof = __sm::PhantomData<#machine>;

            fn convert(__old: #machine, _: __sm::Option<#payload>) -> #machine { __old }
        }

        impl #of_any_type __sm::CanPopWith<#machine, __Value> for #ty #bounds {
            fn pack(_: __Value) -> #payload { __sm::off_the_graph() }
            fn peek<'__r>(_: &'__r #payload) -> __sm::Option<&'__r __Value> { __sm::None }
        }
    }
}

fn every_any_edge(plan: &Plan) -> TokenStream {
    let machine = &plan.ty;
    let mut impls = plan.marker(quote!(__sm::AnyQuit), machine);
    for state in &plan.states {
        impls.extend(plan.marker(quote!(__sm::AnyGoto<#machine>), &state.ty));
        impls.extend(plan.marker(quote!(__sm::AnyPush<#machine>), &state.ty));
        impls.extend(plan.marker(quote!(__sm::AnyReset<#machine>), &state.ty));
    }
    impls
}
