//! The manager's methods for update and event hooks, which can take an edge.
//!
//! A method matches on the top state once. Each arm calls that state's whole layer, whose parents
//! are known at compile time, and takes any step right there, where the optimizer sees both its
//! ends. The layers beneath, if the hook can get `through` to them, are called from a loop.
//!
//! A state is called *by index*, through one generic function. That keeps the arms small and the
//! frames apart. A small machine also gets arms that call *directly*, which a debug build runs
//! faster; `is_bulky` chooses between the two at compile time.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::calls::{self, TopLayer};
use super::forward::Method;
use super::signature::names;
use super::{Context, driver, manager};
use crate::model::Traits;
use crate::parse::{Hook, HookKind};

pub fn body(cx: &Context, hook: &Hook) -> TokenStream {
    let stopped = cx.succeed(Some(quote!(__sm::Status::Stopped)));
    let top_layer = |layer: fn(&Context, &Hook, usize) -> TokenStream| {
        cx.match_top(true, &quote!(return #stopped), &|leaf| layer(cx, hook, leaf))
    };
    let index = calls::index_below_top(cx, 0);
    let by_index = return_if_ended(&top_layer(layer_by_index));
    let mut top = quote!(let __top = #index; #by_index);
    if cx.is_small() {
        let (machine, directly) = (&cx.ty, top_layer(layer_directly));
        top = quote!(if const { __sm::is_bulky::<#machine>() } { #top } else { #directly });
    }
    let beneath = cx.reaches_beneath(hook).then(|| layers_beneath(cx, hook));
    let [stayed, unhandled] = [quote!(Stayed), quote!(Unhandled)]
        .map(|status| cx.succeed(Some(quote!(__sm::Status::#status))));
    match hook.kind {
        HookKind::Event => quote!(#top #beneath #unhandled),
        _ => quote!(#beneath #top #stayed),
    }
}

/// An update goes from the outside in, and an event from the inside out.
fn in_order(hook: &Hook, mut outermost_first: Vec<TokenStream>) -> Vec<TokenStream> {
    if hook.kind == HookKind::Event {
        outermost_first.reverse();
    }
    outermost_first
}

fn layer_directly(cx: &Context, hook: &Hook, leaf: usize) -> TokenStream {
    let TopLayer { parents, calls } = TopLayer::new(cx, hook, leaf);
    let (top, driver) = (&cx.states[leaf].ty, driver::argument(cx));
    let step = cx.status_from(
        quote!(__sm::Stack::step_in_top_layer::<#top, _, _, _>(&mut self.stack, __next, #driver)),
    );
    let stayed = cx.succeed(Some(quote!(__sm::Status::Stayed)));
    let question_mark = cx.question_mark();
    let calls =
        calls.iter().map(|call| follow(hook, &quote!(#call #question_mark), &stayed, &step));
    let calls = in_order(hook, calls.collect());
    quote!(#parents #(#calls)*)
}

/// Makes `call`, and returns `stayed` or `step` if its answer ends the manager's call.
fn follow(
    hook: &Hook,
    call: &TokenStream,
    stayed: &TokenStream,
    step: &TokenStream,
) -> TokenStream {
    let on_stay = (hook.kind == HookKind::Event).then(|| quote!(return #stayed));
    quote! {
        match #call {
            __sm::Next::Staying { .. } => { #on_stay }
            __sm::Next::Passing { .. } => {}
            __next => return #step,
        }
    }
}

/// Gives the result of the last call, which all the arms then check in one place.
fn layer_by_index(cx: &Context, hook: &Hook, leaf: usize) -> TokenStream {
    let mut calls = Vec::new();
    for (height, state) in cx.graph.lineage(leaf).enumerate() {
        let down = (height > 0).then(|| quote!(- #height));
        calls.insert(0, call_by_index(cx, hook, state, &quote!(__top #down)));
    }
    let mut calls = in_order(hook, calls);
    let last = calls.pop();
    let earlier = calls.iter().map(return_if_ended);
    quote!(#(#earlier)* #last)
}

fn layers_beneath(cx: &Context, hook: &Hook) -> TokenStream {
    let open = (0..cx.states.len()).filter(|&state| cx.states[state].lets_through(hook));
    let open = open.map(|state| cx.variant(state));
    let lets_through = quote!(|__state| match __state { #(#open(_) => true,)* _ => false });
    let mut reached = quote!(__sm::Stack::reached_beneath(&self.stack, #lets_through));
    if hook.kind == HookKind::Event {
        reached = quote!(__sm::Iterator::rev(#reached));
    }
    let arms = cx.pausable_states().into_iter().map(|state| {
        let (variant, call) = (cx.variant(state), call_by_index(cx, hook, state, &quote!(__index)));
        quote!(#variant(_) => #call,)
    });
    let call = return_if_ended(&quote! {
        match __sm::Stack::state(&self.stack, __index) { #(#arms)* _ => __sm::None }
    });
    quote!(for __index in #reached { #call })
}

fn call_by_index(cx: &Context, hook: &Hook, state: usize, index: &TokenStream) -> TokenStream {
    let (path, arguments) = (cx.hook_path(state, &by_index_name(hook)), names(&cx.params_of(hook)));
    quote!(#path(#index, &mut self.stack, #(#arguments),*))
}

fn return_if_ended(call_by_index: &TokenStream) -> TokenStream {
    quote! {
        if let __sm::Some(__status) = #call_by_index {
            return __status;
        }
    }
}

fn by_index_name(hook: &Hook) -> Ident {
    format_ident!("__by_index_{}", hook.name, span = Span::call_site())
}

/// Calls `hook` for the state at an index, and gives what the manager returns if that ends its
/// call.
pub fn by_index(cx: &Context, traits: &Traits, hook: &Hook) -> Method {
    let (name, params, stack) = (by_index_name(hook), cx.params_of(hook), manager::stack_type(cx));
    let (user_trait, args, machine, hook_name) = (&traits.hooks, &cx.args, &cx.ty, &hook.name);
    let result = cx.fallible(cx.status());

    let lenders = cx.lenders_of(traits);
    let (bind, lent) = (calls::bind(cx, &lenders, &quote!(__parents)), calls::bindings(&lenders));
    let arguments = names(&params);
    let mut call = quote!(<Self as #user_trait #args>::#hook_name(__state, #lent #(#arguments),*));
    if cx.options.error.is_some() {
        call = quote! {
            match #call {
                __sm::Ok(__next) => __next,
                __sm::Err(__error) => return __sm::Some(__sm::Err(__error)),
            }
        };
    }
    let driver = driver::argument(cx);
    let step = cx.status_from(quote! {
        if __index < __sm::Below::<#machine>::count(&__stack.below) {
            __stack.step(__index, &mut __next.into_action(), #driver)
        } else {
            __stack.step_in_top_layer::<Self, _, _, _>(__next, #driver)
        }
    });
    let stayed = cx.succeed(Some(quote!(__sm::Status::Stayed)));
    let follow = follow(hook, &call, &quote!(__sm::Some(#stayed)), &quote!(__sm::Some(#step)));
    let reusable = super::signature::assert_reusable(&cx.options.context);
    Method {
        inline: quote!(#[inline]),
        signature: quote! {
            fn #name(__index: __sm::usize, __stack: &mut #stack, #(#params),*)
                -> __sm::Option<#result>
            where
                Self: __sm::State<#machine>
        },
        body: quote! {
            #reusable
            let (__state, __parents) = __stack.split_mut(__index);
            let __sm::Some(__state) = <Self as __sm::State<#machine>>::from_enum_mut(__state) else {
                __sm::off_the_graph()
            };
            #bind
            #follow
            __sm::None
        },
    }
}
