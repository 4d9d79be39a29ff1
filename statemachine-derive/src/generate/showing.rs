//! The manager's methods for render, broadcast and query hooks, which take no edge.
//!
//! A method matches on the top state once, and each arm calls that state's whole layer. Only an
//! arm whose layer can show what is beneath it looks there.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::calls::{TopLayer, call_arm, index_below_top, slots_below};
use super::driver::glue;
use super::signature::{names, reference};
use crate::graph::StateSet;
use crate::parse::{Hook, HookKind, Transparent};

pub fn body(cx: &Context, hook: &Hook) -> TokenStream {
    let (question_mark, done) = (cx.question_mark(), cx.succeed(None));
    let reaches_beneath = cx.reaches_beneath(hook);
    let top = cx.match_top(hook.mutates, &quote!({}), &|leaf| {
        let TopLayer { parents, calls } = TopLayer::new(cx, hook, leaf);
        let beneath = if reaches_beneath { look_beneath(cx, hook, leaf) } else { None };
        quote!(#beneath #parents #(#calls #question_mark;)*)
    });
    let is_asked = |state: &crate::model::State| {
        matches!(state.declared.transparent, Some(Transparent::When(_)))
    };
    let ask = (hook.kind == HookKind::Render && cx.states.iter().any(is_asked)).then(|| {
        let glue = glue(cx);
        quote! {
            let __is_open = __sm::Stack::top_layer_lets_through(&self.stack, #glue::is_transparent);
        }
    });
    quote!(#ask #top #done)
}

pub fn query(cx: &Context, hook: &Hook) -> TokenStream {
    cx.match_top(hook.mutates, &quote!(__sm::None), &|leaf| {
        let TopLayer { parents, mut calls } = TopLayer::new(cx, hook, leaf);
        let parents = (!cx.lenders(leaf).is_empty()).then_some(parents);
        let call = calls.pop();
        quote!(#parents __sm::Some(#call))
    })
}

/// The statement that calls the layers under that of `leaf`, if `hook` can reach them from there.
fn look_beneath(cx: &Context, hook: &Hook, leaf: usize) -> Option<TokenStream> {
    let may_be_transparent =
        cx.graph.lineage(leaf).any(|state| cx.states[state].declared.transparent.is_some());
    if hook.kind == HookKind::Render && !may_be_transparent {
        return None;
    }
    let (glue, name, arguments) = (glue(cx), beneath_name(hook), names(&hook.params));
    let end = index_below_top(cx, cx.graph.ancestors(leaf).len());
    let slots = slots_below(cx, hook.mutates);
    let question_mark = cx.question_mark();
    let call = quote!(#glue::#name(#end, #slots, #(#arguments),*) #question_mark;);
    let always = hook.kind == HookKind::Broadcast || is_always_transparent(cx, leaf);
    Some(if always { call } else { quote!(if __is_open { #call }) })
}

/// Whether a layer can stand between two others and hide the lower. In many games none can, since
/// all that is pushed is an overlay, and then there is no need to search for where to start.
fn hides_the_middle(cx: &Context) -> bool {
    let mut covering = StateSet::default();
    for states in &cx.analysis.covered_by {
        covering.add_all(states);
    }
    let mut middle = cx.pausable_states().into_iter().filter(|&state| covering.contains(state));
    middle.any(|state| !is_always_transparent(cx, state))
}

fn is_always_transparent(cx: &Context, state: usize) -> bool {
    let mut layer = cx.graph.lineage(state);
    layer.any(|state| matches!(cx.states[state].declared.transparent, Some(Transparent::Always)))
}

fn beneath_name(hook: &Hook) -> Ident {
    format_ident!("beneath_{}", hook.name, span = Span::call_site())
}

/// The function that calls `hook` on the states under `__end` that it reaches.
pub fn beneath(cx: &Context, hook: &Hook) -> Option<TokenStream> {
    let lowest = match hook.kind {
        _ if !cx.reaches_beneath(hook) => return None,
        HookKind::Render if hides_the_middle(cx) => {
            quote!(__sm::lowest_reached(__slots, __end, Self::is_transparent))
        }
        HookKind::Render | HookKind::Broadcast => quote!(0),
        HookKind::Update | HookKind::Event | HookKind::Query => return None,
    };
    let (name, machine, params) = (beneath_name(hook), &cx.ty, &hook.params);
    let (reference, reusable) = (reference(hook.mutates), cx.assert_reusable_for(hook));
    let split = if hook.mutates { quote!(split_mut) } else { quote!(split) };
    let returns = cx.returns_fallibly(None);
    let question_mark = cx.question_mark();
    let done = cx.succeed(None);
    let nothing = cx.succeed(Some(quote!(())));
    let arguments = names(params);
    let arms = cx
        .pausable_states()
        .into_iter()
        .map(|state| call_arm(cx, state, &hook.name, &quote!(#(#arguments),*)));
    Some(quote! {
        #[inline]
        fn #name(
            __end: __sm::usize,
            __slots: #reference __sm::Slots<#machine>,
            #(#params),*
        ) #returns {
            #reusable
            let mut __index = #lowest;
            while __index < __end {
                let (__state, __parents) = __sm::#split(__slots, __index);
                (match __state { #(#arms)* _ => #nothing }) #question_mark;
                __index += 1;
            }
            #done
        }
    })
}
