//! The turns of an update or event under the top layer.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::any::{self, Part};
use super::calls::{goes_downward, stack};
use super::parents::arm;
use super::{sequel, turn};
use crate::generate::signature::{assert_reusable, names};
use crate::plan::{Hook, Plan};

fn name(hook: &Hook) -> Ident {
    format_ident!("beneath_{}", hook.name, span = Span::call_site())
}

/// Whether `hook` can have turns to give that are not the top layer's. After a step of `any(..)`
/// beneath an overlay, a decision may cover that overlay before its turn.
fn is_needed(plan: &Plan, hook: &Hook) -> bool {
    let follows_any =
        !goes_downward(hook) && plan.has_overlays && any::call(plan, hook, Part::Main).is_some();
    hook.takes_edges() && !plan.is_decide(hook) && (!hook.beneath.is_empty() || follows_any)
}

/// Gives the turns under the top layer, and asks `any(..)`. The call gives its status so far, and
/// whether it goes on.
pub fn call(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    let (glue, name, arguments, question_mark) =
        (plan.glue(), name(hook), names(&hook.params), plan.question_mark());
    is_needed(plan, hook).then(|| quote!(#glue::#name(__this, #(#arguments),*) #question_mark))
}

pub fn function(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    if !is_needed(plan, hook) {
        return None;
    }
    let (stack, locals) = (stack(plan), sequel::locals(plan, hook));
    let (opens, while_paused) = (plan.is_one_of(&hook.opened_by), !hook.while_paused.is_empty());
    let body = if goes_downward(hook) { downward(plan, hook) } else { upward(plan, hook) };
    let (name, manager, params, status) =
        (name(hook), plan.manager_type(), &hook.params, plan.status());
    let (returns, reusable) =
        (plan.returns_fallibly(Some(quote!((#status, __sm::bool)))), assert_reusable(params));
    Some(quote! {
        #[inline]
        fn #name(__this: &mut #manager, #(#params),*) #returns {
            #reusable
            #locals
            let mut __round = __sm::Stack::round(&#stack, #opens, #while_paused);
            #body
        }
    })
}

/// An event ends with the first state that does not pass it.
fn downward(plan: &Plan, hook: &Hook) -> TokenStream {
    let (stack, turn) = (stack(plan), turn_in_round(plan, hook));
    let any = any::ask(plan, hook, Part::Main);
    let [unhandled, status] =
        [quote!(__sm::Status::Unhandled), sequel::status(plan, Some(hook), quote!(__sm::None))]
            .map(|status| plan.succeed(Some(quote!((#status, false)))));
    quote! {
        let __index = 'answered: {
            while let __sm::Some(__index) = __sm::Stack::next_downward(&#stack, &mut __round) {
                if !#turn { break 'answered __sm::Some(__index); }
            }
            #any
            return #unhandled;
        };
        let __chain = &mut __sm::Chain::during(__sm::Round::OVER, __index);
        #status
    }
}

/// An update goes on above a step, with the states that have stood through it.
fn upward(plan: &Plan, hook: &Hook) -> TokenStream {
    let (stack, turn, status) = (
        stack(plan),
        turn_in_round(plan, hook),
        sequel::status(plan, Some(hook), quote!(__sm::None)),
    );
    let quit = plan.succeed(Some(quote!((__status, false))));
    let step = |index: TokenStream| {
        quote! {
            let __chain = &mut __sm::Chain::during(__round, #index);
            __status = #status;
            if let __sm::Status::Quit(_) = __status {
                return #quit;
            }
            __round = __chain.round;
        }
    };
    let (any_step, step) = (step(quote!(__sm::None)), step(quote!(__sm::Some(__index))));
    let any = any::call(plan, hook, Part::Main).map(|any| quote!(if !#any { #any_step }));
    let end = plan.succeed(Some(quote!((__status, __sm::Stack::owes_top(&#stack, &__round)))));
    quote! {
        let mut __status = __sm::Status::Stayed;
        #any
        while let __sm::Some(__index) = __sm::Stack::next_upward(&#stack, &mut __round) {
            if !#turn { #step }
        }
        #end
    }
}

/// The turn of the state at `__index`, if `__round` reaches it.
fn turn_in_round(plan: &Plan, hook: &Hook) -> TokenStream {
    if hook.while_paused.is_empty() {
        return turn_at(plan, hook, plan.pausable(), quote!(true));
    }
    let (stack, is_marked) = (stack(plan), plan.is_one_of(&hook.while_paused));
    let turn = turn_at(plan, hook, plan.pausable(), quote!(__is_open));
    quote!(({
        let __is_open = __sm::Round::is_open_at(&__round, __index);
        !(__is_open || (#is_marked)(__sm::Stack::state(&#stack, __index))) || #turn
    }))
}

/// The turn of the state at `__index`, which is one of `states`.
pub fn turn_at(
    plan: &Plan,
    hook: &Hook,
    states: impl Iterator<Item = usize>,
    is_open: TokenStream,
) -> TokenStream {
    let (stack, seat) = (stack(plan), quote!(&mut __seat));
    let arms = states.map(|state| arm(plan, state, turn::call(plan, hook, state, state, &seat)));
    quote!(({
        let (__state, __parents, mut __seat) = __sm::Stack::seat(&mut #stack, __index, #is_open);
        match __state { #(#arms)* _ => true }
    }))
}
