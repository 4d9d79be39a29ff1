//! Calling hooks through their forwarders, which leave any edge in `__reply`.

use proc_macro2::TokenStream;
use quote::quote;

use super::calls::{finish, in_order, match_top, receiver, with_decide};
use super::parents::{self, bindings};
use crate::generate::signature::names;
use crate::generate::timers;
use crate::plan::{Hook, Plan};

/// Calls the top layer, and returns if a state of it ends the call.
pub fn top(plan: &Plan, hook: &Hook) -> TokenStream {
    let [stopped, stayed] = [quote!(Stopped), quote!(Stayed)].map(|status| plan.answer(status));
    let stack = plan.stack();
    let trail = quote!(&mut #stack.trail);
    let goes_on = match_top(plan, hook, quote!(return #stopped), &|leaf| {
        let turns = in_order(plan, hook, leaf)
            .into_iter()
            .map(|it| turn(plan, hook, it, leaf, true, &trail));
        match parents::of_top(plan, hook, leaf) {
            Some(parents) => quote!({ #parents #(#turns)&&* }),
            None => quote!(#(#turns)&&*),
        }
    });
    let (stack, driver, finish) = (plan.stack(), plan.driver(), finish(plan));
    let place = quote!(let __place = __sm::Stack::running(&#stack, __origin););
    let acted =
        plan.status_from(quote!(__sm::Stack::act(&mut #stack, __origin, __action, 0, #driver)));
    quote! {
        let mut __answer = __sm::Reply::None;
        let __reply = &mut __answer;
        if !#goes_on {
            match __answer {
                __sm::Reply::None => return #stayed,
                __sm::Reply::Entering(__origin, __verb, __target) => {
                    #place
                    __sm::Stack::enter(&mut #stack, __place, __verb, __target, #driver);
                    #finish
                }
                __sm::Reply::Taking(__origin, __sm::Action::Pop) => {
                    #place
                    __sm::Stack::leave(&mut #stack, __place, #driver);
                    #finish
                }
                __sm::Reply::Taking(__origin, __action) => return #acted,
            }
        }
    }
}

/// One state's turn, which says whether the hook goes on. A state that the hook reaches only
/// `while_paused`, and not `in_full`, takes no step that would replace its cover on every frame.
pub fn turn(
    plan: &Plan,
    hook: &Hook,
    state: usize,
    bound: usize,
    in_full: bool,
    trail: &TokenStream,
) -> TokenStream {
    let (this, lent) = (receiver(state, bound), bindings(plan.lenders(state)));
    let (path, question_mark) = (plan.forwarded(state), plan.question_mark());
    let mut calls = Vec::new();
    for Hook { name, params, .. } in if in_full { with_decide(plan, hook) } else { vec![hook] } {
        let arguments = names(params);
        calls.push(quote!(#path::#name(#this, #lent __reply, #(#arguments),*) #question_mark));
    }
    let Some(advance) = timers::advance(plan, state, &this).filter(|_| hook.is_clock) else {
        return quote!(#(#calls)&&*);
    };
    let after = plan.states[state].timer.as_ref().and_then(|timer| timer.after);
    let waits = !in_full && after.is_some_and(|(edge, _)| plan.edges[edge].pushes());
    if let Some((is_due, next)) = timers::check(plan, state, &this, &lent, trail).filter(|_| !waits)
    {
        calls.push(quote!((if #is_due { __sm::Reply::fire(__reply, || #next) } else { true })));
    }
    quote!(({ #advance #(#calls)&&* }))
}
