//! What `timed` and `after` add to a state. The rules of time are in the library's `Clock`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::declared::{self, Method};
use super::reading;
use super::scope::{Scope, receiver};
use super::signature::names;
use crate::model::TIMER_FIELDS;
use crate::parse::Duration;
use crate::plan::{Data, Plan, State};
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
    let (ty, args) = (&plan.clock.as_ref()?.ty, &plan.args);
    let clock =
        plan.implement(quote!(__sm::Clock), &quote!(__Glue #args), quote!(type Time = #ty;));
    let bare = plan.states.iter().filter_map(|state| bare(plan, state));
    Some(quote!(#clock #(#bare)*))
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
fn bare(plan: &Plan, State { ty, attrs, data, .. }: &State) -> Option<TokenStream> {
    let (Data::Struct(generated), true) = (data, data.is_bare_timer()) else { return None };
    let (clock, time) = (clock(plan), &plan.clock.as_ref()?.ty);
    let zero = match plan.generics.params.is_empty() {
        true => quote!(#clock::ZERO),
        false => quote!(<#time as __sm::Time>::ZERO),
    };
    let fields: Vec<_> = generated.fields.iter().map(|field| &field.ident).collect();
    let values = [zero, quote!(__sm::None)];
    let equality = attrs.derived.contains("PartialEq").then(|| {
        quote! {
            #[automatically_derived]
            impl __sm::PartialEq for #ty {
                fn eq(&self, __other: &Self) -> __sm::bool {
                    #(__sm::equal(&self.#fields, &__other.#fields))&&*
                }
            }
        }
    });
    let values = values.iter();
    Some(quote! {
        impl __sm::Fresh for #ty { const FRESH: Self = Self { #(#fields: #values),* }; }
        #equality
    })
}

/// The fields of the timer of `state`, each with its value before any time has run.
pub fn fresh_fields(plan: &Plan, state: usize) -> Vec<(&'static str, TokenStream)> {
    let (clock, timer) = (clock(plan), plan.states[state].timer.as_ref());
    let count = timer.map_or(0, |timer| 1 + usize::from(timer.is_once));
    TIMER_FIELDS.into_iter().zip([quote!(#clock::zero()), quote!(__sm::None)]).take(count).collect()
}

/// A field of the timer of `this`. Each mention has the same span, so that a field that the user
/// has left out, or given another type, is one error.
fn field(plan: &Plan, state: usize, this: &Ident, name: &str) -> TokenStream {
    let place = plan.states[state].timer.as_ref().map_or(this.span(), |timer| timer.span);
    let (mut this, name) = (this.clone(), Ident::new(name, generated_at(place)));
    this.set_span(this.span().located_at(place));
    quote_spanned!(generated_at(place)=> &mut #this.#name)
}

fn elapsed(plan: &Plan, state: usize, this: &Ident) -> TokenStream {
    let (State { data, timer, .. }, elapsed) =
        (&plan.states[state], field(plan, state, this, "elapsed"));
    match timer {
        Some(timer) if !data.is_bare_timer() => {
            let clock = crate::tokens::relocate(clock(plan), timer.span);
            quote_spanned!(generated_at(timer.span)=> #clock::declared(#elapsed))
        }
        _ => elapsed,
    }
}

/// The statement that adds the clock's time to `this`, which is `state`.
pub fn advance(plan: &Plan, state: usize, this: &Ident) -> Option<TokenStream> {
    plan.states[state].timer.as_ref()?;
    let (clock, dt, elapsed) =
        (clock(plan), &plan.clock.as_ref()?.step, elapsed(plan, state, this));
    Some(quote!(#clock::advance(#elapsed, #dt);))
}

/// The duration of the `after` of `state`, unless that is a literal, which needs nothing in scope.
fn computed_duration(plan: &Plan, state: usize) -> Option<&Duration> {
    let duration = plan.states[state].timer.as_ref()?.duration.as_ref();
    duration.filter(|it| it.is_once || syn::parse2::<syn::Lit>(it.expression.clone()).is_err())
}

/// The method that gives the duration of the `after` of `state`.
pub fn duration_method(plan: &Plan, state: usize) -> Option<Method> {
    let duration = computed_duration(plan, state)?;
    let (written, clock, id) = (&duration.expression, clock(plan), plan.id_of(state));
    let (this, ty, machine, context) =
        (receiver(written), &plan.clock.as_ref()?.ty, &plan.ty, &plan.context);
    let scope = Scope::new(plan, Some((plan.traits_of(state), true)), context, &this, written);
    let body = if duration.is_once {
        let (field, value) = (field(plan, state, &this, "duration"), scope.block(written));
        let keep = quote!(#clock::kept(#field));
        quote! {
            if let __sm::Some(__duration) = *#keep {
                return __duration;
            }
            let __duration: #ty = #value;
            #clock::keep(#keep, __duration)
        }
    } else {
        let (bind, bind_self) = (scope.bind_shared(), scope.bind_self(&this));
        let value = reading::duration(&scope, written, ty);
        quote!(#bind #bind_self #clock::steady(#id, || #value))
    };
    // The first parameter implies the bounds that the enum's fields need, such as `T: 'a`.
    let params = quote!(_: __sm::PhantomData<#machine>, #(#context),*);
    Some(Method { name: format_ident!("__duration"), this, params, returns: quote!(-> #ty), body })
}

/// The statement that binds `__duration`, where `this` is `state` and `lent` are its parents.
fn bind_duration(
    plan: &Plan,
    state: usize,
    this: &Ident,
    lent: &TokenStream,
) -> Option<TokenStream> {
    let duration = plan.states[state].timer.as_ref()?.duration.as_ref()?;
    let (ty, written, context) =
        (&plan.clock.as_ref()?.ty, &duration.expression, names(&plan.context));
    if computed_duration(plan, state).is_none() {
        return Some(quote!(let __duration: #ty = #written;));
    }
    let path = declared::path(plan, state);
    Some(quote!(let __duration = #path::__duration(#this, #lent __sm::PhantomData, #(#context),*);))
}

/// The check of an `after`, which asks its list of `choices` if it is due.
pub fn check(
    plan: &Plan,
    state: usize,
    this: &Ident,
    lent: &TokenStream,
    choices: TokenStream,
) -> Option<TokenStream> {
    let (duration, elapsed) = (bind_duration(plan, state, this, lent)?, elapsed(plan, state, this));
    let (clock, dt, id) = (clock(plan), &plan.clock.as_ref()?.step, plan.id_of(state));
    Some(quote!(({
        #duration
        match #clock::check(#elapsed, __duration, #dt, #id, __seat.trail) {
            __sm::Some(__left) => #choices,
            __sm::None => true,
        }
    })))
}

/// What an `after` does to its timer as it takes an edge, which the state perhaps `outlasts`.
pub fn fire(plan: &Plan, state: usize, this: &Ident, outlasts: bool) -> TokenStream {
    let (clock, elapsed) = (clock(plan), elapsed(plan, state, this));
    let mut code =
        if plan.keeps_spare_time() { quote!(*__spare = __sm::Some(__left);) } else { quote!() };
    if outlasts {
        code.extend(quote!(#clock::restart(#elapsed);));
        if plan.states[state].timer.as_ref().is_some_and(|timer| timer.is_once) {
            let field = field(plan, state, this, "duration");
            code.extend(quote!(*#clock::kept(#field) = __sm::None;));
        }
    }
    code
}

/// Draws the duration of `this`, which is `state`, if that is a `once(..)` without a value.
pub fn draw(plan: &Plan, state: usize, this: &Ident, lent: &TokenStream) -> Option<TokenStream> {
    plan.states[state].timer.as_ref().filter(|timer| timer.is_once)?;
    bind_duration(plan, state, this, lent).map(|bind| quote!({ #bind }))
}

/// Offers `__spare` to the timer of `this`, which is `state`.
pub fn offer(plan: &Plan, state: usize, this: &Ident, lent: &TokenStream) -> Option<TokenStream> {
    plan.states[state].timer.as_ref()?;
    let (clock, elapsed) = (clock(plan), elapsed(plan, state, this));
    let bind = bind_duration(plan, state, this, lent);
    // A computed duration is not read without time to offer. For a literal, adding zero is cheaper
    // than a test that the processor may mispredict.
    let is_needed =
        computed_duration(plan, state).map(|_| quote!(#clock::is_some_time(__spare) &&));
    let duration = if bind.is_some() { quote!(__sm::Some(__duration)) } else { quote!(__sm::None) };
    Some(quote! {
        if #is_needed #clock::is_at_zero(#elapsed) { #bind #clock::offer(#elapsed, __spare, #duration) }
    })
}
