//! Taking each step right where the hook returns, with the top state and the source as types.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::calls::{
    call, finish, goes_downward, in_order, match_top, part, receiver, unless_refused, with_decide,
};
use super::parents::{self, bindings};
use crate::generate::signature::{assert_reusable, names};
use crate::generate::timers;
use crate::plan::{Hook, Plan, tuning};

/// The function that a turn is written into.
#[derive(Clone, Copy)]
enum Frame {
    Method,
    /// A closure of its own.
    Apart,
    /// The loop of [`settle`], where `__decided` has a bit for each state that has.
    Settle,
}

/// `around` puts the match on the top state among the rest of the method.
pub fn method(
    plan: &Plan,
    hook: &Hook,
    around: &dyn Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let (machine, stopped) = (&plan.ty, plan.answer(quote!(Stopped)));
    let [apart, together] = [Frame::Apart, Frame::Method].map(|frame| {
        match_top(plan, hook, quote!(return #stopped), &|leaf| layer(plan, hook, leaf, frame))
    });
    let body = around(
        quote!(if const { <#machine as __sm::Machine>::BULKY } { #apart } else { #together }),
    );
    if plan.decide.is_none() {
        return body;
    }
    let (settle, context) = (part(plan, &format_ident!("settle")), names(&plan.context));
    quote! {
        let __decided = 'stepped: { #body };
        #settle(self, __decided, #(#context),*)
    }
}

/// The signature and body of the function that asks each new top layer to decide.
pub fn settle(plan: &Plan) -> Option<(TokenStream, TokenStream)> {
    let decide = &plan.hooks[plan.decide.filter(|_| tuning::steps_in_place(plan.states.len()))?];
    let (context, returns, changed) =
        (&plan.context, plan.returns_status(), plan.answer(quote!(Changed)));
    let top = match_top(plan, decide, quote!({}), &|leaf| layer(plan, decide, leaf, Frame::Settle));
    let reusable = assert_reusable(context);
    let body = quote! {
        #reusable
        let mut __decided = __first;
        loop {
            __decided |= 'stepped: { #top return #changed };
        }
    };
    Some((quote!(fn settle(&mut self, __first: __sm::u32, #(#context),*) #returns), body))
}

fn layer(plan: &Plan, hook: &Hook, leaf: usize, frame: Frame) -> TokenStream {
    let (variant, stack, parents) =
        (plan.variant(leaf), plan.stack(), parents::of_top(plan, hook, leaf));
    let turns = in_order(plan, hook, leaf).into_iter().map(|state| {
        let (turn, bit) = (turn(plan, hook, state, leaf, frame), 1u32 << state);
        match frame {
            Frame::Method => turn,
            Frame::Settle => quote!(if __decided & #bit == 0 { #turn }),
            Frame::Apart => {
                let (returns, goes_on) = (plan.returns_status(), plan.answer(quote!(Refused)));
                let turn = quote!(if let __sm::Slot::Full(#variant(__state)) = &mut #stack.top { #parents #turn });
                unless_refused(plan, quote!(__sm::apart(|| #returns { #turn #goes_on })))
            }
        }
    });
    match frame {
        Frame::Method | Frame::Settle => quote!({ #parents #(#turns)* }),
        Frame::Apart => quote!({ #(#turns)* }),
    }
}

/// One state's turn: its time advances, it decides, it gets the hook, and its `after` is checked.
fn turn(plan: &Plan, hook: &Hook, state: usize, leaf: usize, frame: Frame) -> TokenStream {
    let (this, lent) = (receiver(state, leaf), bindings(plan.lenders(state)));
    let mut turn =
        timers::advance(plan, state, &this).filter(|_| hook.is_clock).unwrap_or_default();
    for hook in with_decide(plan, hook) {
        let (call, question_mark) = (call(plan, hook, state, leaf), plan.question_mark());
        let steps = steps(plan, state, leaf, &hook.cause, plan.is_decide(hook), frame);
        let stayed = goes_downward(hook).then(|| plan.answer(quote!(Stayed))).into_iter();
        turn.extend(quote! {
            let __next = #call #question_mark;
            if let __sm::Next::Staying { .. } = __next { #(return #stayed)* } else { match __next { #steps } }
        });
    }
    if let Some((is_due, next)) = timers::check(plan, state, &this, &lent).filter(|_| hook.is_clock)
    {
        let steps = steps(plan, state, leaf, &quote!(__sm::Cause::AFTER), false, frame);
        turn.extend(quote!(if #is_due { match #next { #steps } }));
    }
    turn
}

/// The arms that take the edge in a `Next` of `state`.
fn steps(
    plan: &Plan,
    state: usize,
    leaf: usize,
    cause: &TokenStream,
    decides: bool,
    frame: Frame,
) -> TokenStream {
    let (top, by) = (&plan.states[leaf].ty, &plan.states[state].ty);
    let place = quote!(let __place: __sm::Known<#top, #by, { #cause.0 }> = __sm::PhantomData;);
    let bit = u32::from(decides) << state;
    let (finish, decided) = match (frame, plan.decide) {
        (Frame::Settle, _) => (quote!(break 'stepped #bit), quote!(__decided)),
        (Frame::Method, Some(_)) => (quote!(break 'stepped #bit), quote!(0)),
        (Frame::Method, None) | (Frame::Apart, _) => (finish(plan), quote!(0)),
    };
    let pop = plan.states[state].pops.then(|| {
        let leave = plan.step(quote!(leave), &[]);
        quote! {
            __sm::Next::Taking { 0: __sm::Action::Pop, .. } => {
                #place
                #leave;
                #finish
            }
        }
    });
    let enter = plan.step(quote!(enter), &[quote!(__verb), quote!(__target)]);
    let acted = plan.status_from(plan.step(quote!(act), &[quote!(__action), quote!(__earlier)]));
    quote! {
        __sm::Next::Entering { 0: __verb, 1: __target, .. } => {
            #place
            #enter;
            #finish
        }
        #pop
        __sm::Next::Taking { 0: __action, .. } => {
            #place
            let __earlier = #decided;
            return #acted;
        }
        _ => {}
    }
}
