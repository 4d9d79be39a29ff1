//! The traits that states implement.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::forward::missing_hooks;
use super::signature::{LIFECYCLE, reference};
use super::{queries, scope};
use crate::plan::{Hook, Plan, Role, Traits};

pub fn items(plan: &Plan) -> TokenStream {
    let allow = plan.allow_long_signatures();
    let pairs = plan.names.traits.iter().map(|traits| {
        let (hooks, receive) = (hooks_trait(plan, traits), receive_trait(plan, traits));
        let answers = queries::own_answers(plan, traits);
        quote!(#allow #hooks #allow #receive #answers)
    });
    quote!(#(#pairs)*)
}

/// Who implements `traits`.
fn implementors(plan: &Plan, traits: &Traits) -> String {
    match traits.lenders.last() {
        Some(&lender) => {
            format!("a state within `{}`, which lends it its data", plan.states[lender].name)
        }
        None => format!("a state of [`{}`]", plan.name),
    }
}

fn hooks_trait(plan: &Plan, traits: &Traits) -> TokenStream {
    let Plan { item_vis, bounds, .. } = plan;
    let name = &traits.hooks;
    let generics = &plan.generics;
    let lints = &plan.attrs.lints;
    let doc = format!(
        "The hooks of {}. [`{}`] calls them.",
        implementors(plan, traits),
        plan.names.manager
    );
    let lifecycle = LIFECYCLE.map(|(name, doc)| {
        let (name, context) = (format_ident!("{name}"), &plan.context);
        let parents = plan.lent_params(traits, true);
        quote!(#[doc = #doc] #[inline(always)] fn #name(&mut self, #(#parents,)* #(#context),*) {})
    });
    let missing = missing_hooks(plan, traits);
    let declared = plan.hooks.iter().map(|hook| method(plan, traits, hook));
    quote_spanned! {name.span()=>
        #[doc = #doc]
        #(#lints)*
        #missing
        #item_vis trait #name #generics: ::core::marker::Sized #bounds {
            #(#lifecycle)*
            #(#declared)*
        }
    }
}

fn method(plan: &Plan, traits: &Traits, hook: &Hook) -> TokenStream {
    let (krate, Hook { name, params, .. }) = (&plan.krate, hook);
    let receiver = reference(hook.mutates);
    let parents = match hook.default {
        Some(_) => scope::parents(plan, traits, false),
        None => plan.lent_params(traits, hook.mutates),
    };
    let returns = match hook.role {
        Role::Query(_) => queries::result_and_bounds(plan, traits, hook),
        Role::Update | Role::Event | Role::Render | Role::Broadcast => plan.returns_of(hook),
    };
    let this = scope::receiver(&hook.default.clone().unwrap_or_default());
    let signature = quote!(fn #name(#receiver #this, #(#parents,)* #(#params),*) #returns);
    let (doc, default) = match hook.role {
        _ if plan.is_decide(hook) => (
            "Takes an edge at no cost of a frame. It is asked on arrival, and before each update.",
            Some(quote!(#krate::Next::stay())),
        ),
        Role::Update => (
            "Advances this state, and says what it does next. By default it stays.",
            Some(quote!(#krate::Next::stay())),
        ),
        Role::Event => (
            "Handles an event, or passes it on. By default it passes.",
            Some(quote!(#krate::Next::pass())),
        ),
        Role::Render => ("Draws this state, over any that show beneath it.", None),
        Role::Broadcast => ("Runs for every state on the stack, paused or not.", None),
        Role::Query(_) => {
            let doc = "Answers for the machine while this state is on top.";
            let body =
                queries::default_body(plan, traits, hook).map_or(quote!(;), |it| quote!({ #it }));
            return quote!(#[doc = #doc] #signature #body);
        }
    };
    let default = plan.succeed(default);
    quote!(#[doc = #doc] #[inline(always)] #signature { #default })
}

fn receive_trait(plan: &Plan, traits: &Traits) -> TokenStream {
    let Plan { item_vis, bounds, .. } = plan;
    let name = &traits.receive;
    let value = &plan.names.value_param;
    let context = &plan.context;
    let lints = &plan.attrs.lints;
    let doc = format!("Takes a popped `{value}`, for {}.", implementors(plan, traits));
    let params = plan.params_and(quote!(#value));
    let parents = plan.lent_params(traits, true);
    let returns = plan.returns_next();
    let method = quote! {
        /// Runs when a state that this one pushed pops with `value`, before this one resumes.
        fn receive(&mut self, #(#parents,)* value: #value, #(#context),*) #returns;
    };
    quote_spanned! {name.span()=>
        #[doc = #doc]
        #(#lints)*
        #item_vis trait #name #params: ::core::marker::Sized #bounds { #method }
    }
}
