//! The triggers of `any(..)`, as functions that say whether the call goes on.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::calls::stack;
use crate::generate::signature::{assert_reusable, names};
use crate::generate::triggers::Triggers;
use crate::plan::{Hook, Plan, Rule};

/// When the triggers of `any(..)` are asked.
#[derive(Clone, Copy)]
pub enum Part {
    /// Before the states' turns in an update or on arrival, and after them in an event.
    Main,
    /// On arrival, the pushes wait until the other decisions have settled.
    Settled,
}

fn name(hook: &Hook, part: Part) -> Ident {
    match part {
        Part::Main => format_ident!("any_{}", hook.name, span = Span::call_site()),
        Part::Settled => format_ident!("overlays_on_arrival"),
    }
}

fn is_in(plan: &Plan, hook: &Hook, part: Part, rule: &Rule) -> bool {
    let waits = plan.is_decide(hook) && plan.pushes_by(rule);
    rule.hooks.contains(&hook.number) && waits == matches!(part, Part::Settled)
}

/// `None` if there is no such trigger.
pub fn call(plan: &Plan, hook: &Hook, part: Part) -> Option<TokenStream> {
    plan.any_rules.iter().find(|rule| is_in(plan, hook, part, rule))?;
    let (glue, name, stack, arguments) =
        (plan.glue(), name(hook, part), stack(plan), names(&hook.params));
    let question_mark = plan.question_mark();
    Some(quote!(#glue::#name(&#stack, __reply, #(#arguments),*) #question_mark))
}

/// The statement that makes that [`call`], and breaks out of `'answered` if it ends the hook.
pub fn ask(plan: &Plan, hook: &Hook, part: Part) -> Option<TokenStream> {
    call(plan, hook, part).map(|goes_on| quote!(if !#goes_on { break 'answered __sm::None; }))
}

pub fn function(plan: &Plan, hook: &Hook, part: Part) -> Option<TokenStream> {
    let triggers =
        Triggers { plan, hook, state: None, this: Ident::new("self", Span::call_site()) };
    let rules = |word| triggers.rules(word).filter(|rule| is_in(plan, hook, part, rule));
    let lists: Vec<_> =
        triggers.any_whens(rules("when")).into_iter().chain(triggers.list(rules("on"))).collect();
    lists.first()?;
    let goes_on = plan.succeed(Some(quote!(__stack.top.state().is_none() || #(#lists)&&*)));
    let (name, machine, stack, params) =
        (name(hook, part), &plan.ty, plan.stack_type(), &hook.params);
    let (returns, reusable) =
        (plan.returns_fallibly(Some(quote!(__sm::bool))), assert_reusable(params));
    Some(quote! {
        #[inline]
        fn #name(__stack: &#stack, __reply: &mut __sm::Reply<#machine>, #(#params),*) #returns {
            #reusable
            #goes_on
        }
    })
}
