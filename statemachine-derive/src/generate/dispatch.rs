//! The manager's method for each declared hook.
//!
//! A method matches on the top state once. Each arm calls that state's whole layer, whose parents
//! are known at compile time, and takes any step right there: the optimizer then sees both ends of
//! the step. The layers beneath, where a hook reaches them, are called from a loop.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Context;
use super::driver::glue;
use super::signature::{assert_reusable, names, reference};
use crate::parse::{Hook, HookKind};

pub fn method(cx: &Context, hook: &Hook) -> TokenStream {
    let (name, vis, params) = (&hook.name, &cx.item_vis, cx.params_of(hook));
    let receiver = reference(hook.mutates);
    let dispatch = Dispatch::new(cx, hook);
    let (top, beneath, reusable) = (
        dispatch.top_layer(),
        dispatch.layers_beneath(),
        dispatch.assert_reusable(),
    );
    let taken = quote!(let mut __taken = __sm::None;);

    let (returns, body) = match hook.kind {
        HookKind::Update => {
            let stayed = cx.succeed(Some(quote!(__sm::Status::Stayed)));
            (cx.returns_status(), quote!(#taken #beneath #top #stayed))
        }
        HookKind::Event => {
            let unhandled = cx.succeed(Some(quote!(__sm::Status::Unhandled)));
            (cx.returns_status(), quote!(#taken #top #beneath #unhandled))
        }
        HookKind::Render | HookKind::Broadcast => {
            let done = cx.succeed(None);
            (cx.returns_fallibly(None), quote!(#beneath #top #done))
        }
        HookKind::Query => {
            let ty = hook.returns.as_ref().map_or(quote!(()), |ty| quote!(#ty));
            (quote!(-> __sm::Option<#ty>), top)
        }
    };
    let body = if cx.hooked_states().next().is_some() {
        body
    } else {
        quote!(__sm::off_the_graph())
    };
    let doc = super::docs::hook_method(hook);
    let must_use = match hook.kind {
        HookKind::Update | HookKind::Event => super::manager::must_use_status(cx),
        HookKind::Query => Some(quote!(#[must_use])),
        HookKind::Render | HookKind::Broadcast => None,
    };
    quote! {
        #[doc = #doc]
        #must_use
        #[inline]
        #vis fn #name(#receiver self, #(#params),*) #returns {
            #reusable
            #body
        }
    }
}

struct Dispatch<'a> {
    cx: &'a Context<'a>,
    hook: &'a Hook,
    /// What each call passes after the state and its lenders.
    arguments: TokenStream,
}

impl<'a> Dispatch<'a> {
    fn new(cx: &'a Context, hook: &'a Hook) -> Self {
        let names = names(cx.params_of(hook));
        let taken = hook.kind.takes_edges().then(|| quote!(&mut __taken));
        let arguments = quote!(#(#names,)* #taken);
        Self {
            cx,
            hook,
            arguments,
        }
    }

    fn assert_reusable(&self) -> TokenStream {
        let Self { cx, hook, .. } = self;
        let reaches_several =
            hook.kind != HookKind::Query && (cx.is_nested() || cx.reaches_beneath(hook));
        let own = hook.params.iter().filter(|_| reaches_several);
        assert_reusable(
            own.chain(
                cx.options
                    .context
                    .iter()
                    .filter(|_| hook.kind.takes_edges()),
            ),
        )
    }

    fn top_layer(&self) -> TokenStream {
        let Self { cx, hook, .. } = self;
        let leaves = cx
            .hooked_states()
            .filter(|&state| cx.states[state].children.is_empty());
        let arms = leaves.map(|leaf| {
            let (variant, calls) = (cx.variant(leaf), self.layer_calls(leaf));
            quote!(__sm::Some(#variant(__state)) => { #calls })
        });
        let stopped = match hook.kind {
            HookKind::Update | HookKind::Event => {
                let stopped = cx.succeed(Some(quote!(__sm::Status::Stopped)));
                quote!(return #stopped)
            }
            HookKind::Render | HookKind::Broadcast => quote!({}),
            HookKind::Query => quote!(__sm::None),
        };
        let reference = reference(hook.mutates);
        quote!(match #reference self.stack.top { #(#arms)* _ => #stopped, })
    }

    /// The calls to `leaf`, which is on top, and to its parents.
    fn layer_calls(&self, leaf: usize) -> TokenStream {
        let Self {
            cx,
            hook,
            arguments,
        } = self;
        let ancestors = cx.graph.ancestors(leaf);
        let call = |state: usize, binding: Ident| {
            let (path, lent) = (cx.hook_path(state, &hook.name), lent_arguments(cx, state));
            quote!(#path(#binding, #lent #arguments))
        };
        let slots = if hook.mutates {
            quote!(slots_mut)
        } else {
            quote!(slots)
        };
        let under = quote!(__sm::Below::#slots);
        let reference = reference(hook.mutates);
        let bind = |ancestors: &[usize]| {
            bind_parents(cx, ancestors, &quote!(#under(#reference self.stack.below)))
        };

        let leaf_call = call(leaf, format_ident!("__state"));
        if hook.kind == HookKind::Query {
            let parents = (!cx.lenders(leaf).is_empty()).then(|| bind(&ancestors));
            return quote!(#parents __sm::Some(#leaf_call));
        }
        let mut calls: Vec<TokenStream> = (ancestors.iter().enumerate())
            .map(|(level, &parent)| {
                let from_top = ancestors.len() - level + 1;
                self.finish(
                    call(parent, parent_binding(parent)),
                    Some(quote!(self.stack.depth() - #from_top)),
                )
            })
            .chain([self.finish(leaf_call, None)])
            .collect();
        if hook.kind == HookKind::Event {
            calls.reverse();
        }
        let parents = bind(&ancestors);
        quote!(#parents #(#calls)*)
    }

    fn layers_beneath(&self) -> Option<TokenStream> {
        let Self {
            cx,
            hook,
            arguments,
        } = self;
        if !cx.reaches_beneath(hook) {
            return None;
        }
        let lets_through = match hook.kind {
            HookKind::Render => {
                let glue = glue(cx);
                quote!(#glue::is_transparent(__state))
            }
            HookKind::Broadcast => quote!(true),
            _ => {
                let open =
                    (0..cx.states.len()).filter(|&state| cx.states[state].lets_through(hook));
                let open = open.map(|state| cx.variant(state));
                quote!(match __state { #(#open(_) => true,)* _ => false })
            }
        };
        let mut reached = quote!(self.stack.reached_beneath(|__state| #lets_through));
        if hook.kind == HookKind::Event {
            reached = quote!(__sm::Iterator::rev(#reached));
        }
        let split = if hook.mutates {
            quote!(split_mut)
        } else {
            quote!(split)
        };
        let finish = |call| {
            let statement = self.finish(call, Some(quote!(__index)));
            quote!({ #statement })
        };
        let arms = cx
            .pausable_states()
            .map(|state| call_arm(cx, state, &hook.name, arguments, finish));
        Some(quote! {
            for __index in #reached {
                let (__state, __under) = self.stack.#split(__index);
                match __state { #(#arms)* _ => {} }
            }
        })
    }

    /// The statement that makes `call`, and acts on its answer. `index` is that of the state
    /// called, unless it is the top one.
    fn finish(&self, call: TokenStream, index: Option<TokenStream>) -> TokenStream {
        let Self { cx, hook, .. } = self;
        let question_mark = cx.question_mark();
        if !hook.kind.takes_edges() {
            return quote!(#call #question_mark;);
        }
        let (glue, context) = (glue(cx), names(&cx.options.context));
        let step = match index {
            Some(index) => cx.status_from(
                quote!(self.stack.step(#index, &mut __taken, &mut #glue::driver(#(#context),*))),
            ),
            None => quote!(#glue::step_from_top(&mut self.stack, &mut __taken, #(#context),*)),
        };
        quote!(if #call #question_mark { return #step; })
    }
}

/// An arm that calls `hook` on `__state`, which stands on `__under`.
pub fn call_arm(
    cx: &Context,
    state: usize,
    hook: &Ident,
    arguments: &TokenStream,
    finish: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let (variant, path) = (cx.variant(state), cx.hook_path(state, hook));
    let body = with_parents(cx, state, |lent| {
        finish(quote!(#path(__state, #lent #arguments)))
    });
    quote!(#variant(__state) => #body,)
}

/// Gives `call` the arguments for the parents that lend to `state`, which are found in `__under`.
pub fn with_parents(
    cx: &Context,
    state: usize,
    call: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let lent = lent_arguments(cx, state);
    if lent.is_empty() {
        return call(lent);
    }
    let (parents, call) = (
        bind_parents(cx, &cx.graph.ancestors(state), &quote!(__under)),
        call(lent),
    );
    quote!({ #parents #call })
}

fn bind_parents(cx: &Context, ancestors: &[usize], under: &TokenStream) -> Option<TokenStream> {
    let slots = ancestors.iter().map(|&parent| {
        let (variant, binding) = (cx.variant(parent), parent_binding(parent));
        quote!(__sm::Some(#variant(#binding)))
    });
    (!ancestors.is_empty())
        .then(|| quote!(let [.., #(#slots),*] = #under else { __sm::off_the_graph() };))
}

fn lent_arguments(cx: &Context, state: usize) -> TokenStream {
    let bindings = cx.lenders(state).into_iter().map(parent_binding);
    quote!(#(#bindings,)*)
}

fn parent_binding(parent: usize) -> Ident {
    format_ident!("__parent_{parent}")
}
