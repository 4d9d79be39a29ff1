//! The matches that call a hook on each state that it reaches.
//!
//! A manager's method matches on the top state once, and each arm calls that state's whole layer,
//! whose parents are known at compile time. The layers [`beneath`] have a loop. A hook's answer is
//! taken [`in_place`], or left for one step by [`replying`]; `plan::tuning` chooses.

mod beneath;
mod in_place;
mod parents;
mod replying;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub use parents::{arm, bindings};

use super::signature::{names, reference};
use super::timers;
use crate::plan::{Hook, Plan, Reach, Role, tuning};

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

fn part(plan: &Plan, name: &Ident) -> TokenStream {
    let args = &plan.args;
    quote!(<Self as __Parts #args>::#name)
}

/// `unended` is the status if no state ends the call.
fn taking_edges(plan: &Plan, hook: &Hook, unended: TokenStream) -> TokenStream {
    let (unended, beneath) = (plan.answer(unended), beneath::call_taking_edges(plan, hook));
    let address = timers::bind_address(hook, plan.stack());
    let around = |top| match goes_downward(hook) {
        true => quote!(#top #beneath return #unended),
        false => quote!(#address #beneath #top return #unended),
    };
    match tuning::steps_in_place(plan.states.len()) {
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

/// A match with `layer` for each state that can be on top, which it binds to `__state`.
fn match_top(
    plan: &Plan,
    hook: &Hook,
    stopped: TokenStream,
    layer: &dyn Fn(usize) -> TokenStream,
) -> TokenStream {
    let (reference, stack) = (reference(hook.mutates), plan.stack());
    let mut arms = Vec::new();
    for leaf in plan.called().filter(|&state| plan.states[state].children.is_empty()) {
        let (variant, calls) = (plan.variant(leaf), layer(leaf));
        arms.push(quote!(#variant(__state) => #calls,));
    }
    let mut arms =
        arms.chunks(tuning::arms_per_match(arms.len(), plan.is_nested, plan.pushes)).rev();
    let last = arms.next().unwrap_or_default();
    let mut top = quote!(match #reference *__top { #(#last)* _ => __sm::no_such_state() });
    for arms in arms {
        top = quote!(match #reference *__top { #(#arms)* _ => { __sm::barrier(); #top } });
    }
    quote!(match #reference #stack.top { __sm::Slot::Full(__top) => #top, _ => #stopped })
}

fn goes_downward(hook: &Hook) -> bool {
    match hook.role {
        Role::Event => true,
        Role::Update | Role::Render | Role::Broadcast | Role::Query(_) => false,
    }
}

/// The layer of `leaf`, as `hook` goes through it.
fn in_order(plan: &Plan, hook: &Hook, leaf: usize) -> Vec<usize> {
    let mut layer = [&plan.states[leaf].ancestors[..], &[leaf]].concat();
    if goes_downward(hook) {
        layer.reverse();
    }
    layer
}

/// `hook`, after `decide` if that goes first.
fn with_decide<'a>(plan: &'a Plan, hook: &'a Hook) -> Vec<&'a Hook> {
    let decide = plan.decide.filter(|_| hook.asks_first).map(|decide| &plan.hooks[decide]);
    decide.into_iter().chain([hook]).collect()
}

/// Returns the status of `part` of a method. No hook leads to `Refused`, so that says "go on".
fn unless_refused(plan: &Plan, part: TokenStream) -> TokenStream {
    let goes_on = plan.answer(quote!(Refused));
    quote!(match #part { #goes_on => {} __status => return __status })
}

/// The variable that holds `state`, where `bound` is the one in `__state`.
fn receiver(state: usize, bound: usize) -> Ident {
    if state == bound { format_ident!("__state") } else { parents::binding(state) }
}

fn call(plan: &Plan, hook: &Hook, state: usize, bound: usize) -> TokenStream {
    let (hooked, traits) = (plan.hooked(state), &plan.names.traits[plan.states[state].traits]);
    let (user_trait, name, args) = (&traits.hooks, &hook.name, &plan.args);
    let (this, lent) = (receiver(state, bound), bindings(plan.lenders(state)));
    let arguments = names(&hook.params);
    quote!(<#hooked as #user_trait #args>::#name(#this, #lent #(#arguments),*))
}

/// What follows a step at `__place`, where the library asks the new layer to decide.
fn finish(plan: &Plan) -> TokenStream {
    let (stack, driver) = (plan.stack(), plan.driver());
    let status = match plan.decide {
        Some(_) => plan.status_from(quote!(__sm::Stack::settle(&mut #stack, __place, #driver))),
        None => plan.answer(quote!(Changed)),
    };
    quote!(return #status)
}
