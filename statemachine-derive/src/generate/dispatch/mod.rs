//! The matches that call a hook on each state that it reaches.
//!
//! A manager's method matches on the top state once, and each arm calls that state's whole layer,
//! whose parents are known at compile time. The layers [`beneath`] come apart. A hook's answer is
//! taken [`in_place`], or left for one step by [`replying`]; `plan::tuning` chooses.

mod beneath;
mod calls;
mod in_place;
mod parents;
mod replying;

use proc_macro2::TokenStream;
use quote::quote;

pub use parents::{arm, bindings};

use self::calls::{call, goes_downward, in_order, match_top};
use crate::plan::{Hook, Plan, Reach, Role};

/// The body of the manager's method.
pub fn method(plan: &Plan, hook: &Hook) -> TokenStream {
    match hook.role {
        Role::Update => taking_edges(plan, hook, quote!(Stayed)),
        Role::Event => taking_edges(plan, hook, quote!(Unhandled)),
        Role::Render | Role::Broadcast => visiting(plan, hook),
        Role::Query(_) => match_top(plan, hook, quote!(__sm::None), &|leaf| {
            let parents = plan.lenders(leaf).first().map(|_| parents::of_top(plan, hook, leaf));
            let call = call(plan, hook, leaf, leaf);
            quote!({ #parents __sm::Some(#call) })
        }),
    }
}

/// The parts of those methods that are functions of their own. They are in a trait, since private
/// methods would show in the user's completions and docs.
pub fn parts(plan: &Plan) -> Option<TokenStream> {
    let beneath = plan.hooks.iter().filter_map(|hook| beneath::part(plan, hook));
    let (signatures, bodies): (Vec<_>, Vec<_>) = beneath.chain(in_place::settle(plan)).unzip();
    let (Plan { params, args, bounds, .. }, manager) = (plan, &plan.names.manager);
    signatures.first().map(|_| {
        quote! {
            trait __Parts #params #bounds { #(#signatures;)* }
            impl #params __Parts #args for #manager #args #bounds { #(#[inline] #signatures { #bodies })* }
        }
    })
}

/// `unended` is the status if no state ends the call.
fn taking_edges(plan: &Plan, hook: &Hook, unended: TokenStream) -> TokenStream {
    let (unended, beneath) = (plan.answer(unended), beneath::call_taking_edges(plan, hook));
    let around = |top| match goes_downward(hook) {
        true => quote!(#top #beneath return #unended),
        false => quote!(#beneath #top return #unended),
    };
    match in_place::applies(plan) {
        true => in_place::method(plan, hook, &around),
        false => around(replying::top(plan, hook)),
    }
}

fn visiting(plan: &Plan, hook: &Hook) -> TokenStream {
    let (stack, glue, question_mark) = (plan.stack(), plan.glue(), plan.question_mark());
    let top = match_top(plan, hook, quote!({}), &|leaf| {
        let beneath = beneath::call_visiting(plan, hook, leaf);
        let parents = parents::of_top(plan, hook, leaf);
        let calls = in_order(plan, hook, leaf).into_iter().map(|it| call(plan, hook, it, leaf));
        quote!({ #beneath #parents #(#calls #question_mark;)* })
    });
    let ask = quote!(let __is_open = __sm::Stack::is_open(&#stack, #glue::is_transparent););
    let (ask, done) = (hook.beneath.contains(&Reach::IfAsked).then_some(ask), plan.succeed(None));
    quote!(#ask #top #done)
}
