//! Taking each step right where the hook returns, with the top state and the source as types.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::calls::{
    call, finish, goes_downward, in_order, leaves, match_top, part, receiver, unless_refused,
    with_decide,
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

/// After a mistake there may be no turn at all, and rustc would warn of the code that follows them.
pub fn applies(plan: &Plan) -> bool {
    tuning::steps_in_place(plan.states.len()) && leaves(plan).next().is_some()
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
    let top = quote!(if const { <#machine as __sm::Machine>::BULKY } { #apart } else { #together });
    let body = acting(plan, around(top), quote!(0));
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
    let decide = &plan.hooks[plan.decide.filter(|_| applies(plan))?];
    let (context, returns, changed) =
        (&plan.context, plan.returns_status(), plan.answer(quote!(Changed)));
    let top = match_top(plan, decide, quote!({}), &|leaf| layer(plan, decide, leaf, Frame::Settle));
    let reusable = assert_reusable(context);
    let top = acting(plan, quote!(#top return #changed), quote!(__decided));
    let body = quote! {
        #reusable
        let mut __decided = __first;
        loop {
            __decided |= 'stepped: { #top };
        }
    };
    Some((quote!(fn settle(&mut self, __first: __sm::u32, #(#context),*) #returns), body))
}

/// Takes the rarer edges, with which `body` breaks out, in one place. rustc checks each call anew.
fn acting(plan: &Plan, body: TokenStream, decided: TokenStream) -> TokenStream {
    let act = act(plan, quote!(__origin), decided);
    quote!(let (__origin, __action) = 'acting: { #body }; #act)
}

fn act(plan: &Plan, origin: TokenStream, decided: TokenStream) -> TokenStream {
    let status = plan.status_from(plan.step(quote!(act), &[origin, quote!(__action), decided]));
    quote!(return #status)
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
            if let __sm::Next::Staying { .. } = __next { #(return #stayed)* } else { #steps }
        });
    }
    let stack = plan.stack();
    let trail = quote!(&mut #stack.trail);
    if let Some((is_due, next)) =
        timers::check(plan, state, &this, &lent, &trail).filter(|_| hook.is_clock)
    {
        let steps = steps(plan, state, leaf, &quote!(__sm::Cause::AFTER.0), false, frame);
        turn.extend(quote!(if #is_due { let __next = #next; #steps }));
    }
    turn
}

/// Takes the edge in `__next`, which `state` has answered with.
fn steps(
    plan: &Plan,
    state: usize,
    leaf: usize,
    cause: &TokenStream,
    decides: bool,
    frame: Frame,
) -> TokenStream {
    let (top, by) = (&plan.states[leaf].ty, &plan.states[state].ty);
    let bit = u32::from(decides) << state;
    let finish = match (frame, plan.decide) {
        (Frame::Settle, _) | (Frame::Method, Some(_)) => quote!(break 'stepped #bit),
        (Frame::Method, None) | (Frame::Apart, _) => finish(plan),
    };
    let enter = plan.step(quote!(enter), &[quote!(__place), quote!(__verb), quote!(__target)]);
    let pop = plan.states[state].pops.then(|| {
        let leave = plan.step(quote!(leave), &[quote!(__place)]);
        quote!(__sm::Next::Taking { 0: __sm::Action::Pop, .. } => { #leave; #finish })
    });
    let id = plan.id_of(state);
    let origin = quote!(__sm::Origin { by: #id, cause: __sm::Cause(#cause) });
    let act = match frame {
        Frame::Method | Frame::Settle => quote!(break 'acting (#origin, __action)),
        Frame::Apart => act(plan, origin, quote!(0)),
    };
    quote! {
        let __place: __sm::Known<#top, #by, { #cause }> = __sm::PhantomData;
        match __next {
            __sm::Next::Entering { 0: __verb, 1: __target, .. } => { #enter; #finish }
            #pop
            __sm::Next::Taking { 0: __action, .. } => { #act }
            _ => {}
        }
    }
}
