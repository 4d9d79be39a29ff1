//! The pieces that every kind of dispatch is made of.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::parents::{self, bindings};
use crate::generate::signature::{names, reference};
use crate::plan::{Hook, Plan, Role, tuning};

/// A match with `layer` for each state that can be on top, which it binds to `__state`.
pub fn match_top(
    plan: &Plan,
    hook: &Hook,
    stopped: TokenStream,
    layer: &dyn Fn(usize) -> TokenStream,
) -> TokenStream {
    let (reference, stack) = (reference(hook.mutates), plan.stack());
    let mut arms = Vec::new();
    for leaf in leaves(plan) {
        let (variant, calls) = (plan.variant(leaf), layer(leaf));
        arms.push(quote!(#variant(__state) => #calls,));
    }
    let mut arms =
        arms.chunks(tuning::arms_per_match(arms.len(), plan.is_nested, plan.pushes)).rev();
    let last = arms.next().unwrap_or_default();
    let mut top = quote!(match #reference *__top { #(#last)* _ => __sm::no_such_state() });
    for arms in arms {
        top = quote!(match #reference *__top { #(#arms)* _ => { __sm::barrier(); #top } });
    }
    quote!(match #reference #stack.top { __sm::Slot::Full(__top) => #top, _ => #stopped })
}

/// The states that can be on top, of those whose hooks are called.
pub fn leaves(plan: &Plan) -> impl Iterator<Item = usize> {
    plan.called().filter(|&state| plan.states[state].children.is_empty())
}

pub fn goes_downward(hook: &Hook) -> bool {
    match hook.role {
        Role::Event => true,
        Role::Update | Role::Render | Role::Broadcast | Role::Query(_) => false,
    }
}

/// The layer of `leaf`, as `hook` goes through it.
pub fn in_order(plan: &Plan, hook: &Hook, leaf: usize) -> Vec<usize> {
    let mut layer = [&plan.states[leaf].ancestors[..], &[leaf]].concat();
    if goes_downward(hook) {
        layer.reverse();
    }
    layer
}

/// `hook`, after `decide` if that goes first.
pub fn with_decide<'a>(plan: &'a Plan, hook: &'a Hook) -> Vec<&'a Hook> {
    let decide = plan.decide.filter(|_| hook.asks_first).map(|decide| &plan.hooks[decide]);
    decide.into_iter().chain([hook]).collect()
}

/// Returns the status of `part` of a method. No hook leads to `Refused`, so that says "go on".
pub fn unless_refused(plan: &Plan, part: TokenStream) -> TokenStream {
    let goes_on = plan.answer(quote!(Refused));
    quote!(match #part { #goes_on => {} __status => return __status })
}

/// The variable that holds `state`, where `bound` is the one in `__state`.
pub fn receiver(state: usize, bound: usize) -> Ident {
    if state == bound { format_ident!("__state") } else { parents::binding(state) }
}

pub fn call(plan: &Plan, hook: &Hook, state: usize, bound: usize) -> TokenStream {
    let (hooked, traits) = (plan.hooked(state), &plan.names.traits[plan.states[state].traits]);
    let (user_trait, name, args) = (&traits.hooks, &hook.name, &plan.args);
    let (this, lent) = (receiver(state, bound), bindings(plan.lenders(state)));
    let arguments = names(&hook.params);
    quote!(<#hooked as #user_trait #args>::#name(#this, #lent #(#arguments),*))
}

/// What follows a step at `__place`, where the library asks the new layer to decide.
pub fn finish(plan: &Plan) -> TokenStream {
    let (stack, driver) = (plan.stack(), plan.driver());
    let status = match plan.decide {
        Some(_) => plan.status_from(quote!(__sm::Stack::settle(&mut #stack, __place, #driver))),
        None => plan.answer(quote!(Changed)),
    };
    quote!(return #status)
}

pub fn part(plan: &Plan, name: &Ident) -> TokenStream {
    let args = &plan.args;
    quote!(<Self as __Parts #args>::#name)
}
