//! The default of a query, with the answers on variants.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::fragments::forwarded_name;
use super::scope::{self, Scope};
use super::signature::names;
use crate::expression::mention;
use crate::plan::{Answer, Hook, Plan, Role, Traits};

fn answers<'a>(
    plan: &'a Plan,
    traits: &'a Traits,
    query: &'a Hook,
) -> impl Iterator<Item = &'a Answer> {
    query.answers.iter().filter(|answer| plan.lenders(answer.state) == traits.lenders)
}

/// Whether it needs its state's own type, which the default of a trait's method does not know.
fn reads_own_state(answer: &Answer) -> bool {
    answer.owner == answer.state && mention(&answer.expression, "self").is_some()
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

/// The trait that gives a state's id. `lifetime` is used only if the enum has inferred bounds.
fn state_trait(plan: &Plan, lifetime: TokenStream) -> TokenStream {
    let (krate, machine, id) = (&plan.krate, &plan.ty, &plan.names.id);
    match has_inferred_bounds(plan) {
        true => quote!(#krate::__private::StateOf<(&#lifetime (), #machine), #id>),
        false => quote!(#krate::State<#machine>),
    }
}

/// All of a query's signature that follows its parameters.
pub fn result_and_bounds(plan: &Plan, traits: &Traits, query: &Hook) -> TokenStream {
    let (Plan { krate, ty: machine, args, .. }, Role::Query(ty)) = (plan, &query.role) else {
        return TokenStream::new();
    };
    // Naming the enum in the result implies the bounds that the body needs.
    let result = match !query.answers.is_empty() && has_inferred_bounds(plan) {
        true => quote!(#krate::__private::WithFields<#ty, #machine>),
        false => ty.clone(),
    };
    let bounds = answers(plan, traits, query).next().map(|_| {
        let (state, binder) =
            (state_trait(plan, quote!('__r)), has_inferred_bounds(plan).then(|| quote!(for<'__r>)));
        let own = answers(plan, traits, query)
            .any(reads_own_state)
            .then(|| own_trait(traits))
            .into_iter();
        quote!(where Self: #binder #state #(+ #own #args)*)
    });
    quote!(-> #result #bounds)
}

/// The body of a query that has a default. Each state's own impl goes before it.
pub fn default_body(plan: &Plan, traits: &Traits, query: &Hook) -> Option<TokenStream> {
    let default = query.default.as_ref()?;
    let this = scope::receiver(default);
    let default =
        Scope::new(plan, Some((traits, false)), &query.params, &this, default).block(default);
    let mut arms = TokenStream::new();
    for answer in answers(plan, traits, query) {
        let (id, code) = (plan.id_of(answer.state), in_default(plan, traits, query, answer, &this));
        arms.extend(quote!(#id => #code,));
    }
    if arms.is_empty() {
        return Some(default);
    }
    let state = state_trait(plan, quote!());
    Some(quote!(match <Self as #state>::ID { #arms _ => #default }))
}

fn in_default(
    plan: &Plan,
    traits: &Traits,
    query: &Hook,
    answer: &Answer,
    this: &Ident,
) -> TokenStream {
    let (parents, code) = (scope::parents(plan, traits, false), &answer.expression);
    if reads_own_state(answer) {
        let (own, args, name) = (own_trait(traits), &plan.args, own_name(query));
        let arguments = [names(&parents), names(&query.params)].concat();
        return quote!(<Self as #own #args>::#name(#this, #(#arguments),*));
    }
    let scope =
        Scope::new(plan, Some((traits, false)), &query.params, &scope::receiver(code), code);
    // In the answer of a parent, `self` is that parent.
    let owner = traits.lenders.iter().position(|&lender| lender == answer.owner);
    let bind_self = owner.map(|position| scope.bind_self(&parents[position].name));
    let (bind, code) = (scope.bind_as_declared(), scope.expression_with_alias(code, &scope::alias));
    quote!({ #bind #bind_self #code })
}

fn own_trait(traits: &Traits) -> Ident {
    format_ident!("__{}Answers", traits.hooks, span = Span::call_site())
}

fn own_name(query: &Hook) -> Ident {
    format_ident!("{}_of_own", forwarded_name(query))
}

/// The trait with the answers that read `self`, if there are any, and its impl for each state. It
/// stands beside the enum, since the hooks trait names it.
pub fn own_answers(plan: &Plan, traits: &Traits) -> Option<TokenStream> {
    let has_own = |query: &&Hook| answers(plan, traits, query).any(reads_own_state);
    let queries: Vec<&Hook> = plan.hooks.iter().filter(has_own).collect();
    queries.first()?;
    let (Plan { item_vis, params, args, bounds, .. }, name, lints) =
        (plan, own_trait(traits), &plan.attrs.lints);
    let parents = scope::parents(plan, traits, false);
    let signature = |query: &Hook, this: &Ident| {
        let (name, params, returns) = (own_name(query), &query.params, plan.returns_of(query));
        quote!(fn #name(&#this, #(#parents,)* #(#params),*) #returns)
    };
    let mut bodies = vec![TokenStream::new(); plan.states.len()];
    for query in &queries {
        for Answer { state, expression, .. } in
            answers(plan, traits, query).filter(|it| reads_own_state(it))
        {
            let this = scope::receiver(expression);
            let scope = Scope::new(plan, Some((traits, false)), &query.params, &this, expression);
            let (signature, body) = (signature(query, &this), scope.block(expression));
            bodies[*state].extend(quote!(#[inline] #signature #body));
        }
    }
    let states =
        bodies.into_iter().enumerate().filter(|(state, _)| plan.lenders(*state) == traits.lenders);
    let impls = states
        .map(|(state, body)| plan.implement(quote!(#name #args), &plan.states[state].ty, body));
    let signatures = queries.iter().map(|query| signature(query, &scope::receiver(&quote!())));
    Some(quote! {
        #[doc(hidden)]
        #(#lints)*
        #item_vis trait #name #params #bounds { #(#signatures { ::core::unreachable!() })* }

        #(#lints)*
        const _: () = { #(#impls)* };
    })
}
