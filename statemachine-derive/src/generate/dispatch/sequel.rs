//! What follows an answer in the same call: the rest of its step, decisions, and spare time.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::any::{self, Part};
use super::calls::stack;
use super::parents::{arm, bindings};
use super::{beneath, top};
use crate::generate::signature::{assert_reusable, names};
use crate::generate::timers;
use crate::plan::{Hook, Plan};

/// Declares what the turns of `hook` leave their answers in.
pub fn locals(plan: &Plan, hook: &Hook) -> TokenStream {
    let spare = plan.spares_in(hook).then(|| quote!(let __spare = &mut __sm::None;));
    quote!(let __reply = &mut __sm::Reply::None; #spare)
}

/// An expression for the `Status` that the answer in `__reply` leads to, given its `__chain`.
pub fn status(plan: &Plan, hook: Option<&Hook>) -> TokenStream {
    let (glue, context, question_mark) = (plan.glue(), names(&plan.context), plan.question_mark());
    let status = quote!(#glue::conclude(__this, __chain, __reply, #(#context),*) #question_mark);
    if !hook.is_some_and(|hook| plan.spares_in(hook)) {
        return status;
    }
    quote!(({
        let __status = #status;
        if let __sm::Some(__spare) = __sm::Option::take(__spare) {
            #glue::offer(__this, __chain, __spare, #(#context),*);
        }
        __status
    }))
}

pub fn functions(plan: &Plan) -> TokenStream {
    let (conclude, offer) = (conclude(plan), offer(plan));
    quote!(#conclude #offer)
}

/// The one loop of decisions. The library's `proceed` says how long it goes on.
fn conclude(plan: &Plan) -> TokenStream {
    let (machine, id, context, manager) =
        (&plan.ty, &plan.names.id, &plan.context, plan.manager_type());
    let (stack, driver) = (stack(plan), plan.driver_in(quote!(__this)));
    let proceed =
        plan.unwrap_result(quote!(__sm::Stack::proceed(&mut #stack, __chain, __reply, #driver)));
    let ask = plan.decide.map(|decide| ask(plan, &plan.hooks[decide]));
    let (returns, status) = (plan.returns_status(), plan.succeed(Some(quote!(__status))));
    let (inline, reusable) = (plan.step_inlining(), assert_reusable(context));
    quote! {
        #inline
        fn conclude(
            __this: &mut #manager,
            __chain: &mut __sm::Chain<#id>,
            __reply: &mut __sm::Reply<#machine>,
            #(#context),*
        ) #returns {
            #reusable
            loop {
                if let __sm::Some(__status) = #proceed {
                    return #status;
                }
                #ask
            }
        }
    }
}

/// Asks the layer that the steps have led to, until a state takes an edge.
fn ask(plan: &Plan, decide: &Hook) -> TokenStream {
    let [first, last] = [Part::Main, Part::Settled].map(|part| {
        any::call(plan, decide, part).map(|any| quote!(if !#any { break 'answered __sm::None; }))
    });
    let mut layer = top::turns(plan, decide);
    if plan.steps_beneath {
        let (stack, turn) = (stack(plan), beneath::turn_at(plan, decide, quote!(true)));
        layer = quote! {
            if __sm::Chain::is_on_top(__chain) {
                #layer
            } else {
                for __index in __sm::Stack::layer_reached(&#stack, __chain) {
                    if !#turn { break 'answered __sm::None; }
                }
            }
        };
    }
    quote!(__chain.stepped_from = 'answered: { #first #layer #last __sm::None };)
}

/// Gives spare time to the timers of the layer that the steps have led to.
fn offer(plan: &Plan) -> Option<TokenStream> {
    let time = &plan.clock.as_ref().filter(|_| plan.keeps_spare_time())?.ty;
    let this = Ident::new("__state", Span::call_site());
    let arms = plan.called().filter_map(|state| {
        let lent = bindings(plan.lenders(state)).unwrap_or_default();
        Some(arm(plan, state, timers::offer(plan, state, &this, &lent)?))
    });
    let has_timed_parent =
        plan.states.iter().any(|it| it.timer.is_some() && !it.children.is_empty());
    let indices = if has_timed_parent { quote!(layer_reached) } else { quote!(leaf_index_reached) };
    let (id, context, manager, stack) =
        (&plan.names.id, &plan.context, plan.manager_type(), stack(plan));
    let reusable = assert_reusable(context);
    Some(quote! {
        #[inline]
        fn offer(__this: &mut #manager, __chain: &__sm::Chain<#id>, __spare: #time, #(#context),*) {
            #reusable
            for __index in __sm::Stack::#indices(&#stack, __chain) {
                let (__state, __parents) = __sm::Stack::split_mut(&mut #stack, __index);
                match __state { #(#arms)* _ => {} }
            }
        }
    })
}
