//! A state's turn: an expression that leaves any edge in `__reply`, and says whether the hook goes
//! on to the next state.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::calls::receiver;
use super::parents::bindings;
use crate::generate::declared::{self, Method};
use crate::generate::fragments::forwarded_name;
use crate::generate::signature::{assert_reusable, names};
use crate::generate::triggers::Triggers;
use crate::generate::{scope, timers};
use crate::plan::{Hook, Plan, Role};

/// The turn of `state`, where `bound` is the one in `__state`. `seat` is a `&mut Seat`.
pub fn call(
    plan: &Plan,
    hook: &Hook,
    state: usize,
    bound: usize,
    seat: &TokenStream,
) -> TokenStream {
    let (this, lent) = (receiver(state, bound), bindings(plan.lenders(state)).unwrap_or_default());
    if has_own_turn(plan, hook, state) {
        return call_own(plan, hook, state, &this, &lent, seat);
    }
    turn(plan, hook, state, this, &lent)
}

/// Whether the turn holds more than calls to the state's hooks. It is then a method of the state,
/// and so is written once, however many layers that can stand in.
fn has_own_turn(plan: &Plan, hook: &Hook, state: usize) -> bool {
    let (it, decides) = (&plan.states[state], hook.asks_first || plan.is_decide(hook));
    hook.is_clock && it.timer.is_some()
        || decides && it.can_decide_in_vain
        || hook.asks_first && hook.while_paused.binary_search(&state).is_ok()
        || it.rules.iter().any(|rule| rule.hooks.contains(&hook.number))
}

fn name(hook: &Hook) -> Ident {
    format_ident!("__turn_{}", hook.name, span = proc_macro2::Span::call_site())
}

fn call_own(
    plan: &Plan,
    hook: &Hook,
    state: usize,
    this: &Ident,
    lent: &TokenStream,
    seat: &TokenStream,
) -> TokenStream {
    let (path, name, arguments) = (declared::path(plan, state), name(hook), names(&hook.params));
    let (spare, question_mark) =
        (plan.spares_in(hook).then(|| quote!(__spare,)), plan.question_mark());
    quote!(#path::#name(#this, #lent __reply, #seat, #spare #(#arguments),*) #question_mark)
}

pub fn own_turn(plan: &Plan, hook: &Hook, state: usize) -> Option<Method> {
    if !hook.takes_edges() || !has_own_turn(plan, hook, state) {
        return None;
    }
    let rules = plan.states[state].rules.iter();
    let this = scope::receiver(&rules.map(|rule| rule.written.expressions()).collect());
    let lent = names(&scope::parents(plan, plan.traits_of(state), true));
    let turn = plan.succeed_with(turn(plan, hook, state, this.clone(), &quote!(#(#lent,)*)));

    let (machine, params, reusable) = (&plan.ty, &hook.params, assert_reusable(&hook.params));
    let time =
        plan.clock.as_ref().filter(|_| plan.spares_in(hook)).map(|clock| &clock.ty).into_iter();
    Some(Method {
        name: name(hook),
        this,
        params: quote! {
            __reply: &mut __sm::Reply<#machine>,
            __seat: &mut __sm::Seat<'_, #machine>,
            #(__spare: &mut __sm::Option<#time>,)*
            #(#params),*
        },
        returns: plan.returns_fallibly(Some(quote!(__sm::bool))),
        body: quote!(#reusable #turn),
    })
}

/// In an update: time, `decide`, the `when`s, the method, the `on`s, and the `after`. In an event:
/// the method, and then the `on`s.
fn turn(plan: &Plan, hook: &Hook, state: usize, this: Ident, lent: &TokenStream) -> TokenStream {
    let triggers = Triggers { plan, hook, state: Some(state), this };
    let (this, ons) = (&triggers.this, triggers.list(triggers.rules("on")));
    let method = method(plan, hook, state, this, lent);
    if plan.is_decide(hook) {
        return decisions(&triggers, hook, state, lent);
    }
    if let Role::Event = hook.role {
        // If no `on` holds, the method's `stay` or `pass` stands.
        return match ons {
            Some(ons) => {
                quote!(({ let __passes = #method; __sm::Reply::is_none(__reply) && #ons && __passes }))
            }
            None => method,
        };
    }

    let advance = timers::advance(plan, state, this).filter(|_| hook.is_clock);
    let advance = advance.map(|advance| quote!(({ #advance true })));
    let decisions = plan.decide.map(|decide| {
        let decisions = decisions(&triggers, &plan.hooks[decide], state, lent);
        match hook.while_paused.binary_search(&state) {
            Ok(_) => quote!((!__seat.is_open || #decisions)),
            Err(_) => decisions,
        }
    });
    let after = triggers
        .list(triggers.rules("after"))
        .and_then(|it| timers::check(plan, state, this, lent, it));
    let parts = [advance, decisions, Some(method), ons, after].into_iter().flatten();
    quote!(#(#parts)&&*)
}

/// `decide`, and then the `when`s of `triggers`.
fn decisions(triggers: &Triggers, decide: &Hook, state: usize, lent: &TokenStream) -> TokenStream {
    let Triggers { plan, hook, this, .. } = triggers;
    let is_as_on_arrival = triggers.rules("when").all(|rule| rule.hooks.contains(&decide.number));
    if !plan.is_decide(hook) && is_as_on_arrival && has_own_turn(plan, decide, state) {
        return call_own(plan, decide, state, this, lent, &quote!(__seat));
    }
    let mut decides = method(plan, decide, state, this, lent);
    if plan.states[state].can_decide_in_vain {
        decides = quote!((#decides || __sm::Seat::forgoes(__seat, __reply)));
    }
    let whens = triggers.list(triggers.rules("when")).into_iter();
    quote!(#decides #(&& #whens)*)
}

/// Calls the hook itself.
fn method(plan: &Plan, hook: &Hook, state: usize, this: &Ident, lent: &TokenStream) -> TokenStream {
    let (path, name) = (plan.forwarded(state), forwarded_name(hook));
    let (arguments, question_mark) = (names(&hook.params), plan.question_mark());
    quote!(#path::#name(#this, #lent __reply, #(#arguments),*) #question_mark)
}
