//! The turns of the top layer.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::calls::{all_parents, goes_downward, in_order, leaves, match_top, stack};
use super::{beneath, parents, turn};
use crate::generate::signature::names;
use crate::plan::{Hook, Plan, tuning};

/// Statements that break out of `'answered` if a state ends the call, with what the library's
/// `step_in_place` gives. They return if the machine is stopped.
pub fn turns(plan: &Plan, hook: &Hook) -> TokenStream {
    let stopped = plan.answer(quote!(Stopped));
    let stopped = quote!(return #stopped);
    let (glue, context, stack) = (plan.glue(), names(&plan.context), stack(plan));
    let arguments = quote!((__this, __reply, #(#context),*));
    let layer = |leaf: usize| {
        let id = plan.id_of(leaf);
        let seat = quote!(&mut __sm::Seat::on_top(#id, &mut #stack.trail));
        let states = in_order(plan, hook, leaf).into_iter();
        (
            parents::of_top(plan, hook, leaf),
            states.map(move |it| (it, turn::call(plan, hook, it, leaf, &seat))),
        )
    };
    if leaves(plan).next().is_none() {
        // After a mistake no state may be called, and rustc would warn of what follows.
        return quote!(if false {
            break 'answered __sm::None;
        });
    }
    if tuning::steps_in_place(plan.states.len()) {
        return match_top(plan, hook, stopped, &|leaf| {
            let (parents, turns) = layer(leaf);
            let turns = turns.map(|(state, turn)| {
                let site = [leaf, state, hook.number].map(Literal::usize_unsuffixed);
                quote!(if !(#turn) { break 'answered #glue::step::<#(#site),*> #arguments; })
            });
            quote!({ #parents #(#turns)* })
        });
    }
    let goes_on = match_top(plan, hook, stopped, &|leaf| {
        let (parents, turns) = layer(leaf);
        let turns = turns.map(|(_, turn)| turn);
        quote!({ #parents #(#turns)&&* })
    });
    let goes_on = match (parents_in_loop(plan, hook), goes_downward(hook)) {
        (None, _) => goes_on,
        (Some(parents), true) => quote!((#goes_on && #parents)),
        (Some(parents), false) => quote!((#parents && #goes_on)),
    };
    quote!(if !#goes_on { break 'answered #glue::step #arguments; })
}

/// The turns of the top state's parents, if the arms leave them out. Says whether the hook goes on.
fn parents_in_loop(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    if plan.spells_out_parents {
        return None;
    }
    let (stack, turn) =
        (stack(plan), beneath::turn_at(plan, hook, all_parents(plan), quote!(true)));
    let mut indices = quote!(__sm::Stack::top_parents(&#stack));
    if goes_downward(hook) {
        indices = quote!(__sm::Iterator::rev(#indices));
    }
    Some(quote!(('parents: {
        for __index in #indices {
            if !#turn { break 'parents false; }
        }
        true
    })))
}

/// The function that takes the edge with which a turn has ended.
pub fn step_function(plan: &Plan) -> TokenStream {
    let (machine, context) = (&plan.ty, &plan.context);
    let (stack, driver, manager) =
        (stack(plan), plan.driver_in(quote!(__this)), plan.manager_type());
    let (site, step) = match tuning::steps_in_place(plan.states.len()) {
        // With the hook among these, each instance has one caller, and so is inlined.
        true => (
            quote!(<const __LEAF: __sm::usize, const __BY: __sm::usize, const __HOOK: __sm::usize>),
            quote!(step_in_place(&mut #stack, const { __ALL[__LEAF] }, const { __ALL[__BY] }, __reply, #driver)),
        ),
        false => (quote!(), quote!(step_on_top(&mut #stack, __reply, #driver))),
    };
    let inline = plan.step_inlining();
    quote! {
        #inline
        fn step #site(__this: &mut #manager, __reply: &mut __sm::Reply<#machine>, #(#context),*) -> __sm::Option<__sm::Cause> {
            __sm::Stack::#step
        }
    }
}
