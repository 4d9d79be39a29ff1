//! What `timed` and `after` add to a state.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::built::by_default;
use super::expression::{in_scope, parents, receiver};
use super::signature::names;
use crate::plan::{Plan, State, Timer, Way, tuning};
use crate::tokens::{adopt, generated_at};

/// The name of a timed state without fields is also a value: that state, with no time run.
pub fn fresh_value(plan: &Plan, state: &State) -> Option<TokenStream> {
    let (State { name, ty, attrs, .. }, vis, krate) = (state, &plan.item_vis, &plan.krate);
    state.data.is_bare_timer().then(|| {
        let (doc, value) = (format!("The state `{name}`, with no time run."), adopt(name));
        let lints = plan.attrs.lints.iter().chain(&attrs.lints);
        let deprecated = &attrs.deprecated;
        quote! {
            #[doc = #doc]
            #deprecated
            #(#lints)*
            #vis const #value: #ty = <#ty as #krate::__private::Fresh>::FRESH;
        }
    })
}

pub fn impls(plan: &Plan) -> Option<TokenStream> {
    let (clock, Plan { ty: machine, params, args, bounds, context, .. }) =
        (plan.clock.as_ref()?, plan);
    let ty = &clock.ty;
    let mut impls =
        plan.implement(quote!(__sm::Clock), &quote!(__Glue #args), quote!(type Time = #ty;));
    impls.extend(quote!(trait __Timed #params #bounds { fn __time(&mut self) -> &mut #ty; }));
    for (index, traits) in plan.names.traits.iter().enumerate() {
        let (name, parents) = (after_trait(index), plan.lent_params(traits, false));
        impls.extend(quote! {
            trait #name #params: __sm::Sized #bounds {
                fn duration(&self, #(#parents,)* #(#context),*) -> #ty;
                fn fire(&mut self, __proof: __sm::PhantomData<#machine>) -> __sm::Next<#machine, Self>;
            }
        });
    }
    for (index, state) in plan.states.iter().enumerate() {
        impls.extend(state.data.is_bare_timer().then(|| bare(plan, state)));
        let Some(Timer { span, after }) = state.timer else { continue };
        // The one mention of the field, so that its lack or its type is one error, at the timer.
        let body = quote_spanned! {generated_at(span)=>
            #[inline(always)]
            fn __time(&mut self) -> &mut #ty { &mut self.elapsed }
        };
        impls.extend(plan.implement(quote!(__Timed #args), &state.ty, body));
        impls.extend(after.map(|(edge, outlasts)| self::after(plan, index, edge, outlasts)));
    }
    Some(impls)
}

fn after_trait(traits: usize) -> Ident {
    format_ident!("__After{traits}")
}

fn clock(plan: &Plan) -> TokenStream {
    let args = &plan.args;
    quote!(<__Glue #args as __sm::Clock>)
}

/// `PartialEq` is written out, so that the state's constant is no pattern. With the derive:
///
/// ```text
/// #[state(after(0.3, pop))] Slam,
/// matches!(boss.current(), Some(Boss::Slam(Slam))) // compiles, but is true only at time zero
/// ```
fn bare(plan: &Plan, State { ty, attrs, .. }: &State) -> TokenStream {
    let clock = clock(plan);
    let zero = match &plan.clock {
        Some(clock) if !plan.generics.params.is_empty() => {
            let time = &clock.ty;
            quote!(<#time as __sm::Time>::ZERO)
        }
        _ => quote!(#clock::ZERO),
    };
    let equality = attrs.derived.contains("PartialEq").then(|| {
        quote! {
            #[automatically_derived]
            impl __sm::PartialEq for #ty {
                fn eq(&self, __other: &Self) -> __sm::bool { __sm::equal(&self.elapsed, &__other.elapsed) }
            }
        }
    });
    quote! {
        impl __sm::Fresh for #ty { const FRESH: Self = Self { elapsed: #zero }; }
        #equality
    }
}

fn after(plan: &Plan, index: usize, edge: usize, outlasts: bool) -> TokenStream {
    let (state, edge, clock) = (&plan.states[index], &plan.edges[edge], clock(plan));
    let (Plan { ty: machine, args, context, .. }, traits) =
        (plan, &plan.names.traits[state.traits]);
    let next = match edge.way {
        Way::Enter(verb, to) => {
            let (verb, target) = (format_ident!("{verb}"), by_default(plan, to));
            quote!(#verb(#target))
        }
        Way::Pop => quote!(pop()),
        Way::Quit => quote!(quit()),
    };
    let restart = outlasts.then(|| quote!(*<Self as __Timed #args>::__time(self) = #clock::ZERO;));
    let (duration, ty) =
        (edge.duration.clone().unwrap_or_default(), plan.clock.as_ref().map(|it| &it.ty));
    let (this, parents) = (receiver(&duration), parents(plan, traits));
    let duration = in_scope(plan, traits, context, &duration);
    let body = quote! {
        #[inline(always)]
        fn duration(&#this, #(#parents,)* #(#context),*) -> #ty { #duration }

        #[inline]
        fn fire(&mut self, _: __sm::PhantomData<#machine>) -> __sm::Next<#machine, Self> {
            #restart
            __sm::Next::#next
        }
    };
    let name = after_trait(state.traits);
    plan.implement(quote!(#name #args), &state.ty, body)
}

/// The statement that adds the clock's time to `this`, which is `state`.
pub fn advance(plan: &Plan, state: usize, this: &Ident) -> Option<TokenStream> {
    plan.states[state].timer.as_ref()?;
    let (clock, step, elapsed) =
        (clock(plan), &plan.clock.as_ref()?.step, elapsed(plan, state, this));
    Some(match tuning::counts_with_operators(plan) {
        true => quote!(#elapsed += #step;),
        false => quote!(#clock::advance(&mut #elapsed, #step);),
    })
}

/// The place of the time of `this`. Only the user's own field can be missing, or of another type.
fn elapsed(plan: &Plan, state: usize, this: &Ident) -> TokenStream {
    let (State { ty, data, .. }, args) = (&plan.states[state], &plan.args);
    match data.is_bare_timer() {
        true => quote!(#this.elapsed),
        false => quote!(*<#ty as __Timed #args>::__time(#this)),
    }
}

/// The condition under which the `after` of `this` is due, and the `Next` that it then answers.
pub fn check(
    plan: &Plan,
    state: usize,
    this: &Ident,
    lent: &Option<TokenStream>,
    trail: &TokenStream,
) -> Option<(TokenStream, TokenStream)> {
    let State { ty, traits, timer, .. } = &plan.states[state];
    timer.as_ref()?.after?;
    let (clock, name, args, context) =
        (clock(plan), after_trait(*traits), &plan.args, names(&plan.context));
    let elapsed = elapsed(plan, state, this);
    let duration = quote!(<#ty as #name #args>::duration(#this, #lent #(#context),*));
    let id = plan.id_of(state);
    let is_due = quote!(#clock::is_due(#trail, #id, #elapsed, #duration));
    Some((is_due, quote!(<#ty as #name #args>::fire(#this, __sm::PhantomData))))
}
