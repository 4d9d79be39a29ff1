//! An impl for each edge and flag that the user's code can rely on.

use proc_macro2::TokenStream;
use quote::quote;

use super::Context;
use crate::graph::Verb;

pub fn impls(cx: &Context) -> TokenStream {
    let mut impls = vec![initial(cx), any(cx), leaving(cx)];
    for (index, state) in cx.states.iter().enumerate() {
        if !state.declared.spoiled {
            impls.extend(edges_of(cx, index).into_iter().map(|tr| marker(cx, tr, &state.ty)));
        }
    }
    quote!(#(#impls)*)
}

/// Keeps rustc from listing the impls of other edges under an error.
pub fn marker(cx: &Context, tr: TokenStream, ty: &TokenStream) -> TokenStream {
    let marker = cx.implement(tr, ty, TokenStream::new());
    quote!(#[diagnostic::do_not_recommend] #marker)
}

/// The traits that a state implements for its edges.
fn edges_of(cx: &Context, index: usize) -> Vec<TokenStream> {
    let (declared, machine) = (&cx.states[index].declared, &cx.ty);
    let mut traits = Vec::new();
    for &(verb, target) in &cx.graph.nodes[index].edges {
        let target = &cx.states[target].ty;
        traits.push(match verb {
            Verb::Goto => quote!(__sm::CanGoto<#machine, #target>),
            Verb::Push => quote!(__sm::CanPush<#machine, #target>),
            Verb::Reset => quote!(__sm::CanReset<#machine, #target>),
        });
    }
    if declared.pop.is_some() {
        traits.push(quote!(__sm::CanPop<#machine>));
    }
    if declared.quit.or(cx.options.any_quit).is_some() {
        traits.push(quote!(__sm::CanQuit<#machine>));
    }
    traits
}

fn initial(cx: &Context) -> TokenStream {
    let machine = &cx.ty;
    // Without any initial state there is one error already, and `start` should not add another.
    let none_is_initial = cx.states.iter().all(|state| state.declared.initial.is_none());
    let initial = cx.states.iter().filter(|state| {
        state.declared.initial.is_some() || state.declared.spoiled || none_is_initial
    });
    let impls = initial.map(|state| marker(cx, quote!(__sm::Initial<#machine>), &state.ty));
    quote!(#(#impls)*)
}

fn any(cx: &Context) -> TokenStream {
    let machine = &cx.ty;
    let top_state =
        quote!(const STATE: __sm::Option<<#machine as __sm::Machine>::Id> = __sm::None;);
    let source = cx.implement(quote!(__sm::Source<#machine>), &quote!(__sm::AnyState), top_state);
    if cx.options.spoiled {
        return source;
    }
    let targeted = cx.any_edges.iter().map(|edge| {
        let tr = if edge.declared.verb == Verb::Goto { quote!(AnyGoto) } else { quote!(AnyReset) };
        marker(cx, quote!(__sm::#tr<#machine>), &cx.states[edge.to].ty)
    });
    let quit = cx.options.any_quit.map(|_| marker(cx, quote!(__sm::AnyQuit), machine));
    quote!(#source #(#targeted)* #quit)
}

/// The gotos on which the source exits, and so can be turned into the target.
fn leaving(cx: &Context) -> TokenStream {
    if cx.is_spoiled() {
        return TokenStream::new();
    }
    let (machine, source, target) = (&cx.ty, quote!(__Source), quote!(__Target));
    let id = &cx.names.id;
    let implement = |params, source: &TokenStream, target: &TokenStream| {
        let bounds = cx.bounds_and(quote!(#source: __sm::CanGoto<#machine, #target>));
        quote! {
            #[diagnostic::do_not_recommend]
            impl #params __sm::Leaves<#source, #target> for #machine #bounds {
                type Target = #target;

                const TARGET: #id = <#source as __sm::Target<#machine, #target>>::TARGET;

                #[inline]
                fn target_into_enum(__target: #target) -> Self {
                    <#source as __sm::Target<#machine, #target>>::target_into_enum(__target)
                }
            }
        }
    };
    if !cx.is_nested() || cx.hierarchy_spoiled {
        return implement(cx.params_and(quote!(#source, #target)), &source, &target);
    }

    let mut impls = TokenStream::new();
    for (index, state) in cx.states.iter().enumerate() {
        if state.children.is_empty() {
            impls.extend(implement(cx.params_and(target.clone()), &state.ty, &target));
            continue;
        }
        for &(verb, to) in &cx.graph.nodes[index].edges {
            if verb == Verb::Goto && !cx.graph.is_descendant(to, index) {
                impls.extend(implement(cx.params.clone(), &state.ty, &cx.states[to].ty));
            }
        }
    }
    impls
}
