//! What follows an answer in the same call: the rest of its step, decisions, and what the timers
//! are given on arrival.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::any::{self, Part};
use super::calls::{match_state, stack};
use super::parents::{arm, bindings};
use super::{beneath, top};
use crate::generate::signature::{assert_reusable, names};
use crate::generate::timers;
use crate::plan::{Clock, Hook, Plan};

/// Declares what the turns of `hook` leave their answers in.
pub fn locals(plan: &Plan, hook: &Hook) -> TokenStream {
    let spare = plan.spares_in(hook).then(|| quote!(let __spare = &mut __sm::None;));
    quote!(let __reply = &mut __sm::Reply::None; #spare)
}

/// An expression for the `Status` that the answer in `__reply` leads to, given its `__chain`.
/// `stepped` is what the step in place has given.
pub fn status(plan: &Plan, hook: Option<&Hook>, stepped: TokenStream) -> TokenStream {
    let (glue, context, question_mark) = (plan.glue(), names(&plan.context), plan.question_mark());
    let status =
        quote!(#glue::conclude(__this, __chain, #stepped, __reply, #(#context),*) #question_mark);
    let status = then_draw(plan, status);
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

/// `status`, followed by the draws of the layer that `__chain` has entered. So the game's random
/// numbers depend neither on whether a step had time to spare, nor on the `pop` of a pause.
pub fn then_draw(plan: &Plan, status: TokenStream) -> TokenStream {
    if !plan.draws() {
        return status;
    }
    let (glue, context) = (plan.glue(), names(&plan.context));
    quote!(({
        let __status = #status;
        if __chain.has_entered {
            #glue::draw(__this, __chain, #(#context),*);
        }
        __status
    }))
}

pub fn functions(plan: &Plan) -> TokenStream {
    let (conclude, settle) = (conclude(plan), settle(plan));
    let draw = plan.draws().then(|| for_each_timer(plan, quote!(draw), quote!(), timers::draw));
    let offer =
        plan.clock.as_ref().filter(|_| plan.keeps_spare_time()).map(|Clock { ty, .. }| {
            for_each_timer(plan, quote!(offer), quote!(__spare: #ty,), timers::offer)
        });
    quote!(#conclude #settle #draw #offer)
}

/// The `Status` of the answer in `__reply`, once that is taken. `__stepped` says whether it was.
fn take(plan: &Plan) -> TokenStream {
    let (stack, driver) = (stack(plan), plan.driver_in(quote!(__this)));
    plan.unwrap_result(quote!(__sm::Stack::take(&mut #stack, __chain, __stepped, __reply, #driver)))
}

fn conclude(plan: &Plan) -> TokenStream {
    let (machine, context, manager) = (&plan.ty, &plan.context, plan.manager_type());
    let (take, arguments, status) =
        (take(plan), names(context), plan.succeed(Some(quote!(__status))));
    let settle = plan
        .decide
        .map(|_| quote!(__sm::Status::Changed => Self::settle(__this, __chain, #(#arguments),*),));
    let (returns, reusable) = (plan.returns_status(), assert_reusable(context));
    quote! {
        #[inline(always)]
        fn conclude(
            __this: &mut #manager,
            __chain: &mut __sm::Chain,
            __stepped: __sm::Option<__sm::Cause>,
            __reply: &mut __sm::Reply<#machine>,
            #(#context),*
        ) #returns {
            #reusable
            let __status = #take;
            match __status { #settle __status => #status }
        }
    }
}

/// The one loop of decisions.
fn settle(plan: &Plan) -> Option<TokenStream> {
    let (ask, take, stack) = (ask(plan, &plan.hooks[plan.decide?]), take(plan), stack(plan));
    let (context, manager, returns) = (&plan.context, plan.manager_type(), plan.returns_status());
    let [quit, settled] =
        [quote!(__status), quote!(__sm::Chain::status(__chain))].map(|it| plan.succeed(Some(it)));
    let (inline, reusable) = (plan.step_inlining(), assert_reusable(context));
    Some(quote! {
        #inline
        fn settle(__this: &mut #manager, __chain: &mut __sm::Chain, #(#context),*) #returns {
            #reusable
            let mut __visits = __sm::Visits::NONE;
            'deciding: while __sm::Stack::may_decide(&#stack, __chain, &mut __visits) {
                let __reply = &mut __sm::Reply::None;
                let __stepped = 'answered: { #ask break 'deciding };
                let __status = #take;
                if let __sm::Status::Quit(_) = __status {
                    return #quit;
                }
            }
            #settled
        }
    })
}

/// Asks the layer that the steps have led to, until a state takes an edge.
fn ask(plan: &Plan, decide: &Hook) -> TokenStream {
    let [first, last] = [Part::Main, Part::Settled].map(|part| any::ask(plan, decide, part));
    let mut layer = top::turns(plan, decide);
    if plan.steps_beneath {
        let (stack, turn) =
            (stack(plan), beneath::turn_at(plan, decide, plan.pausable(), quote!(true)));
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
    quote!(#first #layer #last)
}

/// A function that runs `code` on each timer of the layer that the steps have led to.
fn for_each_timer(
    plan: &Plan,
    name: TokenStream,
    params: TokenStream,
    code: fn(&Plan, usize, &Ident, &TokenStream) -> Option<TokenStream>,
) -> TokenStream {
    let this = Ident::new("__state", Span::call_site());
    let arms = plan.called().filter_map(|state| {
        let lent = bindings(plan.lenders(state)).unwrap_or_default();
        Some(arm(plan, state, code(plan, state, &this, &lent)?))
    });
    let each = match_state(plan, quote!(__state), &arms.collect::<Vec<_>>(), quote!({}));
    let has_timed_parent =
        plan.states.iter().any(|it| it.timer.is_some() && !it.children.is_empty());
    let each_timer = if has_timed_parent {
        quote!(for __index in __sm::Stack::layer_reached)
    } else {
        quote!(if let __sm::Some(__index) = __sm::Stack::leaf_reached)
    };
    let (context, manager, stack) = (&plan.context, plan.manager_type(), stack(plan));
    let reusable = assert_reusable(context);
    quote! {
        #[inline]
        fn #name(__this: &mut #manager, __chain: &__sm::Chain, #params #(#context),*) {
            #reusable
            #each_timer(&#stack, __chain) {
                let (__state, __parents) = __sm::Stack::split_mut(&mut #stack, __index);
                #each
            }
        }
    }
}
