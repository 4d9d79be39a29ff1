//! Impls for a machine that has an error, and so will never run.
//!
//! A state whose attribute was not understood is given every edge. The user's hooks then compile
//! whatever was meant, and the one mistake stays one error.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Context;
use super::edges::marker;
use crate::model::State;
use crate::tokens::unraw;

pub fn impls(cx: &Context) -> TokenStream {
    let spoiled: Vec<&State> = cx.states.iter().filter(|state| state.declared.spoiled).collect();
    if spoiled.is_empty() {
        return TokenStream::new();
    }
    let machine = &cx.ty;
    let targets =
        cx.states.iter().map(|State { ty, .. }| marker(cx, quote!(__HasState<#ty>), machine));
    let edges = spoiled.iter().map(|state| every_edge(cx, &state.ty));
    let any = cx.options.spoiled.then(|| every_any_edge(cx));
    let enum_as_state = namesake(cx).map(|state| {
        let (state, edges) = (inert_state(cx, machine, state), every_edge(cx, machine));
        quote!(#state #edges)
    });
    let is_spoiled = marker(cx, quote!(__sm::Spoiled), machine);
    quote! {
        #is_spoiled
        trait __HasState<__Target> {}
        #(#targets)*
        #(#edges)*
        #any
        #enum_as_state
    }
}

/// The state that is named like the enum. Where the user's code names it as a type, rustc finds
/// the enum, which must then pass for a state.
fn namesake(cx: &Context) -> Option<usize> {
    cx.states.iter().position(|state| state.is_stand_in() && unraw(&state.name) == unraw(&cx.name))
}

/// Where the user's code names that state as a value, rustc finds this.
pub fn namesake_value(cx: &Context) -> Option<TokenStream> {
    let State { name, ty, .. } = Some(&cx.states[namesake(cx)?]).filter(|state| state.is_unit())?;
    let (vis, mut name) = (&cx.item_vis, name.clone());
    name.set_span(proc_macro2::Span::call_site());
    Some(quote!(#vis const #name: #ty = #ty {};))
}

/// A bound on the type parameter `state`, if the enum passes for a state too.
pub fn is_not_the_enum(cx: &Context, state: &Ident) -> TokenStream {
    let machine = &cx.ty;
    namesake(cx).map(|_| quote!(#machine: __HasState<#state>)).unwrap_or_default()
}

/// `State` for a type that no variant holds.
fn inert_state(cx: &Context, ty: &TokenStream, state: usize) -> TokenStream {
    let (machine, id_ty, id) = (&cx.ty, &cx.names.id, cx.id_of(state));
    let body = quote! {
        const ID: #id_ty = #id;

        fn into_enum(self) -> #machine { __sm::off_the_graph() }
        fn from_enum(_: #machine) -> __sm::Option<Self> { __sm::None }
        fn from_enum_ref<'__r>(_: &'__r #machine) -> __sm::Option<&'__r Self> { __sm::None }
        fn from_enum_mut<'__r>(_: &'__r mut #machine) -> __sm::Option<&'__r mut Self> { __sm::None }
    };
    cx.implement(quote!(__sm::State<#machine>), ty, body)
}

fn every_edge(cx: &Context, ty: &TokenStream) -> TokenStream {
    let (machine, payload) = (&cx.ty, super::payload::payload_type(cx));
    let bounds = &cx.bounds;
    let is_state = cx.bounds_and(quote!(#machine: __HasState<__Target>));
    let to_any_state = cx.params_and(quote!(__Target: __sm::State<#machine>));
    let of_any_type = cx.params_and(quote!(__Value));
    let flags = [quote!(__sm::CanPop<#machine>), quote!(__sm::CanQuit<#machine>)]
        .map(|tr| marker(cx, tr, ty));
    quote! {
        #(#flags)*
        impl #to_any_state __sm::CanGoto<#machine, __Target> for #ty #is_state {}
        impl #to_any_state __sm::CanPush<#machine, __Target> for #ty #is_state {}
        impl #to_any_state __sm::CanReset<#machine, __Target> for #ty #is_state {}

        impl #to_any_state __sm::CanGotoWith<#machine, __Target> for #ty #is_state {
            type Edge = __sm::PhantomData<#machine>;

            fn convert(__old: #machine, _: __sm::Option<#payload>) -> #machine { __old }
        }

        impl #of_any_type __sm::CanPopWith<#machine, __Value> for #ty #bounds {
            fn pack(_: __Value) -> #payload { __sm::off_the_graph() }
            fn peek<'__r>(_: &'__r #payload) -> __sm::Option<&'__r __Value> { __sm::None }
        }
    }
}

fn every_any_edge(cx: &Context) -> TokenStream {
    let machine = &cx.ty;
    let mut impls = marker(cx, quote!(__sm::AnyQuit), machine);
    for state in &cx.states {
        impls.extend(marker(cx, quote!(__sm::AnyGoto<#machine>), &state.ty));
        impls.extend(marker(cx, quote!(__sm::AnyReset<#machine>), &state.ty));
    }
    impls
}
