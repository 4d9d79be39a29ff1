//! Renders, broadcasts and queries, which take no step.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::calls::{in_order, leaves, match_top, receiver, stack};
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
        quote!({ #beneath #parents #(#calls #question_mark;)* })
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

/// The function with the loop over those layers.
pub fn function(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    if hook.beneath.is_empty() || !matches!(hook.role, Role::Render | Role::Broadcast) {
        return None;
    }
    let (glue, question_mark, done) = (plan.glue(), plan.question_mark(), plan.succeed(None));
    let arms = plan.pausable().map(|state| arm(plan, state, call(plan, hook, state, state)));
    let lowest = match hook.stops_midway {
        true => quote!(__sm::lowest_reached(__slots, __end, #glue::is_transparent)),
        false => quote!(0),
    };
    let split = if hook.mutates { quote!(split_mut) } else { quote!(split) };
    let (name, machine, params, reference) =
        (name(hook), &plan.ty, &hook.params, reference(hook.mutates));
    let (returns, nothing, reusable) =
        (plan.returns_fallibly(None), plan.succeed(Some(quote!(()))), assert_reusable(params));
    Some(quote! {
        #[inline]
        fn #name(__end: __sm::usize, __slots: #reference __sm::Slots<#machine>, #(#params),*) #returns {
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
