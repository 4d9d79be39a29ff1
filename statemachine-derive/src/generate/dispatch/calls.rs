//! The pieces that every kind of dispatch is made of.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::parents::binding;
use crate::generate::signature::reference;
use crate::plan::{Hook, Plan, Role, tuning};

/// The stack of `__this`, which is the manager in all of dispatch.
pub fn stack(plan: &Plan) -> TokenStream {
    plan.stack_in(quote!(__this))
}

/// A match with `layer` for each state that can be on top, which it binds to `__state`.
pub fn match_top(
    plan: &Plan,
    hook: &Hook,
    stopped: TokenStream,
    layer: &dyn Fn(usize) -> TokenStream,
) -> TokenStream {
    let (reference, stack) = (reference(hook.mutates), stack(plan));
    let arm = |leaf: usize| {
        let (variant, calls) = (plan.variant(leaf), layer(leaf));
        quote!(#variant(__state) => #calls,)
    };
    let arms: Vec<_> = leaves(plan).map(arm).collect();
    let top = match_state(plan, quote!(#reference *__top), &arms, quote!(__sm::no_such_state()));
    quote!(match #reference #stack.top { __sm::Slot::Full(__top) => #top, _ => #stopped })
}

/// A match on `state`, or two in a row where one would become a jump table.
pub fn match_state(
    plan: &Plan,
    state: TokenStream,
    arms: &[TokenStream],
    otherwise: TokenStream,
) -> TokenStream {
    let matching = |arms: &[TokenStream], rest| quote!(match #state { #(#arms)* _ => #rest });
    if !tuning::splits_match(arms.len(), plan.is_nested) {
        return matching(arms, otherwise);
    }
    let (first, second) = arms.split_at(arms.len().div_ceil(2));
    let second = matching(second, otherwise);
    matching(first, quote!({ __sm::barrier(); #second }))
}

/// The states that can be on top, of those whose hooks are called.
pub fn leaves(plan: &Plan) -> impl Iterator<Item = usize> {
    plan.called().filter(|&state| plan.states[state].children.is_empty())
}

/// The states with children that a hook can be called on.
pub fn all_parents(plan: &Plan) -> impl Iterator<Item = usize> {
    plan.called().filter(|&state| !plan.states[state].children.is_empty())
}

pub fn goes_downward(hook: &Hook) -> bool {
    match hook.role {
        Role::Event => true,
        Role::Update | Role::Render | Role::Broadcast | Role::Query(_) => false,
    }
}

/// The states that the arm of `leaf` calls, as `hook` goes through them.
pub fn in_order(plan: &Plan, hook: &Hook, leaf: usize) -> Vec<usize> {
    let parents = if plan.spells_out_parents { &plan.states[leaf].ancestors[..] } else { &[] };
    let mut layer = [parents, &[leaf]].concat();
    if goes_downward(hook) {
        layer.reverse();
    }
    layer
}

/// The variable that holds `state`, where `bound` is the one in `__state`.
pub fn receiver(state: usize, bound: usize) -> Ident {
    if state == bound { format_ident!("__state") } else { binding(state) }
}
