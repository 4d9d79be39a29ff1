//! The traits that states implement.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::expression::{self, in_scope};
use super::forward::missing_hooks;
use super::signature::{LIFECYCLE, reference};
use crate::plan::{Hook, Plan, Role, Traits};

pub fn items(plan: &Plan) -> TokenStream {
    let allow = plan.allow_long_signatures();
    let pairs = plan.names.traits.iter().map(|traits| {
        let (hooks, receive) = (hooks_trait(plan, traits), receive_trait(plan, traits));
        quote!(#allow #hooks #allow #receive)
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
        Some(_) => expression::parents(plan, traits),
        None => plan.lent_params(traits, hook.mutates),
    };
    let returns = implying_bounds(plan, hook).unwrap_or_else(|| plan.returns_of(hook));
    let this = expression::receiver(&hook.default.clone().unwrap_or_default());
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
                hook.default.as_ref().map_or(quote!(;), |it| answers(plan, traits, hook, it));
            return quote!(#[doc = #doc] #signature #body);
        }
    };
    let default = plan.succeed(default);
    quote!(#[doc = #doc] #[inline(always)] #signature { #default })
}

/// Whether the enum may need bounds that are not written, and that its name would demand here:
///
/// ```text
/// enum Boss<'a, T> { #[state(anim = "rich")] Looted { loot: &'a T } }
/// error: the parameter type `T` may not live long enough
/// ```
fn has_inferred_bounds(Plan { generics, .. }: &Plan) -> bool {
    generics.lifetimes().count() > 0 && generics.params.len() > 1
}

/// `-> ..` for a query whose body names such an enum. Naming it here too implies those bounds.
fn implying_bounds(plan: &Plan, hook: &Hook) -> Option<TokenStream> {
    let (Role::Query(ty), Plan { krate, ty: machine, .. }) = (&hook.role, plan) else {
        return None;
    };
    (!hook.answers.is_empty() && has_inferred_bounds(plan))
        .then(|| quote!(-> #krate::__private::WithFields<#ty, #machine>))
}

/// The body of a query that has a default. Each state's own impl goes before it.
fn answers(plan: &Plan, traits: &Traits, query: &Hook, default: &TokenStream) -> TokenStream {
    let default = in_scope(plan, traits, &query.params, default);
    let mut arms = TokenStream::new();
    for (state, answer) in query.answers.iter().filter(|it| plan.lenders(it.0) == traits.lenders) {
        let (id, answer) = (plan.id_of(*state), in_scope(plan, traits, &query.params, answer));
        arms.extend(quote!(#id => #answer,));
    }
    if arms.is_empty() {
        return default;
    }
    let (krate, machine) = (&plan.krate, &plan.ty);
    let (bound, state) = if has_inferred_bounds(plan) {
        let id = &plan.names.id;
        let state = |borrow| quote!(#krate::__private::StateOf<(#borrow (), #machine), #id>);
        let (for_any, elided) = (state(quote!(&'__r)), state(quote!(&)));
        (quote!(for<'__r> #for_any), elided)
    } else {
        (quote!(#krate::State<#machine>), quote!(#krate::State<#machine>))
    };
    quote! {
        where Self: #bound {
            match <Self as #state>::ID { #arms _ => #default }
        }
    }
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
