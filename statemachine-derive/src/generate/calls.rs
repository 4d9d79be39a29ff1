//! Calling one state's hook, with the parents that lend to it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::signature::{names, reference};
use crate::parse::Hook;

/// An arm that calls `hook` on `__state`, whose parents are in `__parents`.
pub fn call_arm(cx: &Context, state: usize, hook: &Ident, arguments: &TokenStream) -> TokenStream {
    let (variant, path) = (cx.variant(state), cx.hook_path(state, hook));
    let call = with_lenders(cx, state, |lent| quote!(#path(__state, #lent #arguments)));
    quote!(#variant(__state) => #call,)
}

/// Gives `call` the arguments for the parents that lend to `state`, which are in `__parents`.
pub fn with_lenders(
    cx: &Context,
    state: usize,
    call: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let lenders = cx.lenders(state);
    if lenders.is_empty() {
        return call(TokenStream::new());
    }
    let (bind, call) = (bind(cx, &lenders, &quote!(__parents)), call(bindings(&lenders)));
    quote!({ #bind #call })
}

/// Binds `parents`, which are of one layer, outermost first. `slots` starts where the layer does.
pub fn bind(cx: &Context, parents: &[usize], slots: &TokenStream) -> Option<TokenStream> {
    let &innermost = parents.last()?;
    let patterns = cx.graph.layer(innermost).into_iter().map(|state| {
        let (variant, binding) = (cx.variant(state), binding(state));
        if parents.contains(&state) { quote!(__sm::Some(#variant(#binding))) } else { quote!(_) }
    });
    Some(quote!(let [#(#patterns,)* ..] = #slots else { __sm::off_the_graph() };))
}

/// What [`bind`] calls `parents`, as arguments.
pub fn bindings(parents: &[usize]) -> TokenStream {
    let bindings = parents.iter().map(|&parent| binding(parent));
    quote!(#(#bindings,)*)
}

fn binding(parent: usize) -> Ident {
    format_ident!("__parent_{parent}")
}

/// In a manager's method, the index of the state that lies `height` under the top one.
pub fn index_below_top(cx: &Context, height: usize) -> TokenStream {
    let (machine, down) = (&cx.ty, (height > 0).then(|| quote!(- #height)));
    quote!(__sm::Below::<#machine>::count(&self.stack.below) #down)
}

/// In a manager's method, the slots under the top state.
pub fn slots_below(cx: &Context, mutable: bool) -> TokenStream {
    let (machine, reference) = (&cx.ty, reference(mutable));
    let slots = if mutable { quote!(slots_mut) } else { quote!(slots) };
    quote!(__sm::Below::<#machine>::#slots(#reference self.stack.below))
}

/// The calls of a hook to the layer on top, whose innermost state is bound to `__state`.
pub struct TopLayer {
    /// Statements that bind the parents.
    pub parents: TokenStream,
    /// Outermost first.
    pub calls: Vec<TokenStream>,
}

impl TopLayer {
    pub fn new(cx: &Context, hook: &Hook, leaf: usize) -> Self {
        let arguments = names(&cx.params_of(hook));
        let call = |state: usize| {
            let (path, lent) = (cx.hook_path(state, &hook.name), bindings(&cx.lenders(state)));
            let binding = if state == leaf { format_ident!("__state") } else { binding(state) };
            quote!(#path(#binding, #lent #(#arguments),*))
        };
        let ancestors = cx.graph.ancestors(leaf);
        Self {
            parents: bind_top_parents(cx, &ancestors, hook.mutates),
            calls: cx.graph.layer(leaf).into_iter().map(call).collect(),
        }
    }
}

/// A parent without data is not looked up, since any value of its type is as good as another.
fn bind_top_parents(cx: &Context, ancestors: &[usize], mutable: bool) -> TokenStream {
    let (units, with_data): (Vec<usize>, Vec<usize>) =
        ancestors.iter().partition(|&&parent| cx.states[parent].is_unit());
    let (reference, levels) = (reference(mutable), ancestors.len());
    let units = units.into_iter().map(|parent| {
        let (binding, ty) = (binding(parent), &cx.states[parent].ty);
        quote!(let #binding = #reference *__sm::ManuallyDrop::new(#ty {});)
    });
    let (slots, start) = (slots_below(cx, mutable), index_below_top(cx, levels));
    let looked_up = bind(cx, &with_data, &quote!(#reference #slots[__layer..]));
    let looked_up = looked_up.map(|bind| quote!(let __layer = #start; #bind));
    quote!(#(#units)* #looked_up)
}
