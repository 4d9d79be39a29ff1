//! The matches that call a hook on each state that it reaches.
//!
//! A manager's method matches on the [`top`] state once, and each arm gives a [`turn`] to each state
//! of that layer, whose parents are known at compile time. The layers [`beneath`] have a loop. A
//! turn leaves its edge in one `Reply`, and all that follows it is the [`sequel`].

mod any;
mod beneath;
mod calls;
mod parents;
mod sequel;
mod top;
mod turn;
mod visit;

use proc_macro2::TokenStream;
use quote::quote;

pub use parents::{arm, bindings};
pub use turn::own_turn;

use self::any::Part;
use self::calls::{goes_downward, stack};
use super::signature::names;
use crate::plan::{Hook, Plan, Role};

/// The body of the manager's method.
pub fn method(plan: &Plan, hook: &Hook) -> TokenStream {
    let body = match hook.role {
        Role::Update if plan.is_decide(hook) => decide(plan),
        Role::Update | Role::Event => taking_edges(plan, hook),
        Role::Render | Role::Broadcast => visit::method(plan, hook),
        Role::Query(_) => visit::query(plan, hook),
    };
    quote!(let __this = self; #body)
}

/// The body of the manager's `apply`, which takes `next`.
pub fn apply(plan: &Plan, next: &proc_macro2::Ident) -> TokenStream {
    let (stack, status) = (stack(plan), sequel::status(plan, None, quote!(__sm::None)));
    let status = plan.succeed(Some(quote! {
        match &mut __sm::Stack::apply(&#stack, #next, __reply) {
            __sm::Ok(__chain) => #status,
            __sm::Err(__status) => __sm::replace(__status, __sm::Status::Refused),
        }
    }));
    quote!(let (__this, __reply) = (self, &mut __sm::Reply::None); #status)
}

/// The parts of the manager's methods that are functions of their own.
pub fn functions(plan: &Plan) -> TokenStream {
    let mut functions = top::step_function(plan);
    functions.extend(sequel::functions(plan));
    for hook in &plan.hooks {
        functions.extend(beneath::function(plan, hook).or_else(|| visit::functions(plan, hook)));
        functions.extend(
            [Part::Main, Part::Settled].into_iter().filter_map(|it| any::function(plan, hook, it)),
        );
    }
    functions
}

fn decide(plan: &Plan) -> TokenStream {
    let (stopped, glue, context) =
        (plan.answer(quote!(Stopped)), plan.glue(), names(&plan.context));
    let question_mark = plan.question_mark();
    let status = quote!(#glue::settle(__this, __chain, #(#context),*) #question_mark);
    let status = plan.succeed_with(sequel::then_draw(plan, status));
    quote! {
        if !Self::is_running(__this) {
            return #stopped;
        }
        let __chain = &mut { __sm::Chain::NEW };
        #status
    }
}

fn taking_edges(plan: &Plan, hook: &Hook) -> TokenStream {
    let top = top::turns(plan, hook);
    let any = any::ask(plan, hook, Part::Main);
    let so_far = plan.succeed(Some(quote!(__status)));
    let turns = match (goes_downward(hook), beneath::call(plan, hook)) {
        (true, Some(beneath)) => quote!(#top let (__status, _) = #beneath; return #so_far;),
        (true, None) => quote!(#top #any let __status = __sm::Status::Unhandled; return #so_far;),
        (false, Some(beneath)) => {
            quote!(let (__status, __goes_on) = #beneath; if __goes_on { #top } return #so_far;)
        }
        (false, None) => quote!(#any #top let __status = __sm::Status::Stayed; return #so_far;),
    };
    // Without decisions, draws or spare time, nothing follows a step that was taken in place.
    let shortcut = (plan.decide.is_none() && !plan.draws() && !plan.spares_in(hook)).then(|| {
        let changed = plan.answer(quote!(Changed));
        quote!(if let __sm::Some(_) = __stepped { return #changed; })
    });
    let (locals, status) = (
        sequel::locals(plan, hook),
        plan.succeed_with(sequel::status(plan, Some(hook), quote!(__stepped))),
    );
    quote! {
        #locals
        let __stepped = 'answered: { #turns };
        #shortcut
        let __chain = &mut { __sm::Chain::NEW };
        #status
    }
}
