//! Renders, broadcasts and queries, which take no step.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::calls::{all_parents, in_order, leaves, match_top, receiver, stack};
use super::parents::{self, arm, bindings};
use crate::generate::fragments::forwarded_name;
use crate::generate::signature::{assert_reusable, names, reference};
use crate::plan::{Hook, Plan, Reach, Role};

/// Calls `hook` on `state`, where `bound` is the one in `__state`.
fn call(plan: &Plan, hook: &Hook, state: usize, bound: usize) -> TokenStream {
    let (path, name, arguments) =
        (plan.forwarded(state), forwarded_name(hook), names(&hook.params));
    let (this, lent) = (receiver(state, bound), bindings(plan.lenders(state)));
    quote!(#path::#name(#this, #lent #(#arguments),*))
}

pub fn query(plan: &Plan, hook: &Hook) -> TokenStream {
    if hook.opened_by.is_empty() {
        return match_top(plan, hook, quote!(__sm::None), &|leaf| {
            let parents = plan.lenders(leaf).first().map(|_| parents::of_top(plan, hook, leaf));
            let call = call(plan, hook, leaf, leaf);
            quote!({ #parents __sm::Some(#call) })
        });
    }
    let (stack, lets_through) = (stack(plan), plan.is_one_of(&hook.opened_by));
    let arms = leaves(plan).map(|leaf| arm(plan, leaf, call(plan, hook, leaf, leaf)));
    quote! {
        let (__state, __parents) = __sm::Stack::answering(&#stack, #lets_through)?;
        __sm::Some(match __state { #(#arms)* _ => __sm::no_such_state() })
    }
}

/// The body of the manager's method for a render or a broadcast.
pub fn method(plan: &Plan, hook: &Hook) -> TokenStream {
    let (stack, glue, question_mark) = (stack(plan), plan.glue(), plan.question_mark());
    let top = match_top(plan, hook, quote!({}), &|leaf| {
        let (beneath, parents) =
            (call_beneath(plan, hook, leaf), parents::of_top(plan, hook, leaf));
        let calls = in_order(plan, hook, leaf).into_iter().map(|it| call(plan, hook, it, leaf));
        let in_loop = call_parents(plan, hook, leaf);
        quote!({ #beneath #in_loop #parents #(#calls #question_mark;)* })
    });
    let ask = quote!(let __is_open = __sm::Stack::is_open(&#stack, #glue::is_transparent););
    let (ask, done) = (hook.beneath.contains(&Reach::IfAsked).then_some(ask), plan.succeed(None));
    quote!(#ask #top #done)
}

fn name(hook: &Hook) -> Ident {
    format_ident!("beneath_{}", hook.name, span = Span::call_site())
}

/// The statement that calls the layers under that of `leaf`, if the hook gets there.
fn call_beneath(plan: &Plan, hook: &Hook, leaf: usize) -> Option<TokenStream> {
    let (glue, name, arguments, question_mark) =
        (plan.glue(), name(hook), names(&hook.params), plan.question_mark());
    let (end, slots) = parents::below(plan, plan.states[leaf].ancestors.len(), hook.mutates);
    let call = quote!(#glue::#name(#end, #slots, #(#arguments),*) #question_mark;);
    match hook.beneath.get(leaf)? {
        Reach::Never => None,
        Reach::IfAsked => Some(quote!(if __is_open { #call })),
        Reach::Always => Some(call),
    }
}

fn parents_name(hook: &Hook) -> Ident {
    format_ident!("parents_{}", hook.name, span = Span::call_site())
}

/// The statement that calls the parents of `leaf`, if its arm leaves them out.
fn call_parents(plan: &Plan, hook: &Hook, leaf: usize) -> Option<TokenStream> {
    let count = Some(plan.states[leaf].ancestors.len()).filter(|_| !plan.spells_out_parents)?;
    let (glue, name, arguments, question_mark) =
        (plan.glue(), parents_name(hook), names(&hook.params), plan.question_mark());
    let (end, slots) = parents::below(plan, 0, hook.mutates);
    Some(quote!(#glue::#name(#count, #end, #slots, #(#arguments),*) #question_mark;))
}

/// The functions with the loops over the layers beneath, and over the top state's parents.
pub fn functions(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    if !matches!(hook.role, Role::Render | Role::Broadcast) {
        return None;
    }
    let glue = plan.glue();
    let lowest = match hook.stops_midway {
        true => quote!(__sm::lowest_reached(__slots, __end, #glue::is_transparent)),
        false => quote!(0),
    };
    let beneath = hook
        .beneath
        .first()
        .map(|_| looping(plan, hook, name(hook), quote!(), lowest, plan.pausable()));
    let parents = (!plan.spells_out_parents).then(|| {
        let (count, first) = (quote!(__count: __sm::usize,), quote!(__end - __count));
        looping(plan, hook, parents_name(hook), count, first, all_parents(plan))
    });
    Some(quote!(#beneath #parents))
}

/// A function that calls the slots from `first` up to `__end`, which each hold one of `states`.
fn looping(
    plan: &Plan,
    hook: &Hook,
    name: Ident,
    leading_params: TokenStream,
    first: TokenStream,
    states: impl Iterator<Item = usize>,
) -> TokenStream {
    let arms = states.map(|state| arm(plan, state, call(plan, hook, state, state)));
    let (machine, params, reference) = (&plan.ty, &hook.params, reference(hook.mutates));
    // In a debug build, `split` would add a fifth to the cost of each state beneath.
    let bind = match (plan.lends(), hook.mutates) {
        (true, true) => quote!((__state, __parents) = __sm::split_mut(__slots, __index)),
        (true, false) => quote!((__state, __parents) = __sm::split(__slots, __index)),
        (false, _) => {
            quote!(__sm::Slot::Full(__state) = #reference __slots[__index] else { __sm::off_the_graph() })
        }
    };
    let (returns, reusable, question_mark) =
        (plan.returns_fallibly(None), assert_reusable(params), plan.question_mark());
    let (nothing, done) = (plan.succeed(Some(quote!(()))), plan.succeed(None));
    quote! {
        #[inline]
        fn #name(#leading_params __end: __sm::usize, __slots: #reference __sm::Slots<#machine>, #(#params),*) #returns {
            #reusable
            let mut __index = #first;
            while __index < __end {
                let #bind;
                (match __state { #(#arms)* _ => #nothing }) #question_mark;
                __index += 1;
            }
            #done
        }
    }
}
