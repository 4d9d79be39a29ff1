//! Calling a hook on the states that it reaches under the top layer.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::calls::{call, goes_downward, unless_refused};
use super::parents::{self, arm};
use super::replying;
use crate::generate::signature::{assert_reusable, names, reference};
use crate::plan::{Footing, Hook, Plan, Reach};

fn name(hook: &Hook) -> Ident {
    format_ident!("beneath_{}", hook.name, span = Span::call_site())
}

pub fn call_taking_edges(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    let (part, arguments) = (super::calls::part(plan, &name(hook)), names(&hook.params));
    hook.beneath.first().map(|_| unless_refused(plan, quote!(#part(self, #(#arguments),*))))
}

/// The statement that calls the layers under that of `leaf`, if a render or broadcast gets there.
pub fn call_visiting(plan: &Plan, hook: &Hook, leaf: usize) -> Option<TokenStream> {
    let reach = hook.beneath.get(leaf)?;
    let (part, arguments) = (super::calls::part(plan, &name(hook)), names(&hook.params));
    let (end, slots) = parents::below(plan, plan.states[leaf].ancestors.len(), hook.mutates);
    let question_mark = plan.question_mark();
    let call = match &hook.footings[leaf] {
        Some(Footing { states, .. }) if states.is_empty() => return None,
        Some(Footing { states, hidden }) => {
            let reached = &states[*hidden..];
            let calls = reached.iter().map(|&state| call(plan, hook, state, leaf));
            let states = parents::slots(plan, states, reached);
            quote!({
                let #states = #slots else { __sm::off_the_graph() };
                #(#calls #question_mark;)*
            })
        }
        None => quote!(#part(#end, #slots, #(#arguments),*) #question_mark;),
    };
    match reach {
        Reach::Never => None,
        Reach::IfAsked => Some(quote!(if __is_open { #call })),
        Reach::Always => Some(call),
    }
}

/// The signature and body of the function with the loop.
pub fn part(plan: &Plan, hook: &Hook) -> Option<(TokenStream, TokenStream)> {
    let loops =
        |state: usize| hook.beneath[state] != Reach::Never && hook.footings[state].is_none();
    (0..hook.beneath.len()).find(|&state| hook.takes_edges() || loops(state))?;
    let (name, machine, params) = (name(hook), &plan.ty, &hook.params);
    let (first, returns, body) = if hook.takes_edges() {
        (quote!(&mut self), plan.returns_status(), taking_edges(plan, hook))
    } else {
        let reference = reference(hook.mutates);
        let first = quote!(__end: __sm::usize, __slots: #reference __sm::Slots<#machine>);
        (first, plan.returns_fallibly(None), visiting(plan, hook))
    };
    let reusable = assert_reusable(params);
    Some((quote!(fn #name(#first, #(#params),*) #returns), quote!(#reusable #body)))
}

fn pausable(plan: &Plan) -> impl Iterator<Item = usize> {
    plan.called().filter(|&state| plan.states[state].is_pausable)
}

fn visiting(plan: &Plan, hook: &Hook) -> TokenStream {
    let (glue, question_mark, done) = (plan.glue(), plan.question_mark(), plan.succeed(None));
    let arms = pausable(plan).map(|state| arm(plan, state, call(plan, hook, state, state)));
    let lowest = match hook.stops_midway {
        true => quote!(__sm::lowest_reached(__slots, __end, #glue::is_transparent)),
        false => quote!(0),
    };
    let split = if hook.mutates { quote!(split_mut) } else { quote!(split) };
    let nothing = plan.succeed(Some(quote!(())));
    quote! {
        let mut __index = #lowest;
        while __index < __end {
            let (__state, __parents) = __sm::#split(__slots, __index);
            (match __state { #(#arms)* _ => #nothing }) #question_mark;
            __index += 1;
        }
        #done
    }
}

fn taking_edges(plan: &Plan, hook: &Hook) -> TokenStream {
    let open = hook.opened_by.iter().map(|&state| plan.variant(state));
    let opens = quote!(|__state| match __state { #(#open(_) => true,)* _ => false });
    let mut indices = match hook.while_paused.is_empty() {
        true => quote!(__reached.start..__reached.end),
        false => quote!(0..__reached.end),
    };
    if goes_downward(hook) {
        indices = quote!(__sm::Iterator::rev(#indices));
    }
    let arms = pausable(plan).map(|state| {
        let turn = |in_full| replying::turn(plan, hook, state, state, in_full, &quote!(__trail));
        let mut turns = turn(true);
        if !hook.while_paused.is_empty() {
            let paused =
                hook.while_paused.binary_search(&state).map_or(quote!(true), |_| turn(false));
            turns = quote!(if __index >= __reached.start { #turns } else { #paused });
        }
        arm(plan, state, turns)
    });
    let (stack, driver, goes_on) = (plan.stack(), plan.driver(), plan.answer(quote!(Refused)));
    let status =
        plan.status_from(quote!(__sm::Stack::take(&mut #stack, __index, __reply, #driver)));
    quote! {
        let __reply = &mut __sm::Reply::None;
        let __reached = __sm::Stack::reached_beneath(&#stack, #opens);
        for __index in #indices {
            let (__state, __parents, __trail) = __sm::Stack::turn(&mut #stack, __index);
            if !match __state { #(#arms)* _ => true } {
                return #status;
            }
        }
        #goes_on
    }
}
