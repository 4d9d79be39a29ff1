//! Refuses an impl that nothing would call, in a machine that has several hooks traits. The
//! library's `stray` module says how. Without this:
//!
//! ```text
//! #[state(children(Tell), lend)] Alive { phase: u8 },
//! impl BossHooks for Tell { fn update(..) } // from before the `lend`, and never called
//! impl AliveHooks for Tell {}
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::fragments::mode;
use super::numerals::numeral;
use crate::plan::{Plan, Traits};
use crate::tokens::relocate;

pub fn checks(plan: &Plan) -> TokenStream {
    if !plan.lends() {
        return TokenStream::new();
    }
    let Plan { ty: machine, params, bounds, args, .. } = plan;
    let (mut items, mut probes) = (TokenStream::new(), TokenStream::new());
    let receives = !plan.steps.deliveries.is_empty();
    for (number, traits) in plan.names.traits.iter().enumerate() {
        let Traits { hooks, receive, .. } = traits;
        items.extend(questions(plan, number, quote!(), quote!(#hooks #args)));
        items.extend(verdict(plan, traits, hooks, "Hooks", ""));
        if receives {
            let args = plan.args_and(quote!(__Value));
            items.extend(questions(plan, number, quote!(__Value,), quote!(#receive #args)));
            items.extend(verdict(plan, traits, receive, "Receive", "<{__Value}>"));
        }
    }
    for state in plan.called() {
        probes.extend(probe(plan, state, None));
    }
    for (state, deliveries) in &plan.steps.deliveries {
        for &(_, pop) in deliveries {
            probes.extend(probe(plan, *state, plan.edges[pop].payload.as_ref()));
        }
    }
    // The parameter implies the bounds that the enum's fields need, such as `T: 'a`.
    quote! {
        #items
        fn __probe #params (_: &#machine) #bounds {
            use __sm::Tidy as _;
            #probes
        }
    }
}

/// Lets a probe ask who implements `user_trait`. `value` is the popped type and a comma, or empty.
fn questions(
    plan: &Plan,
    number: usize,
    value: TokenStream,
    user_trait: TokenStream,
) -> TokenStream {
    let Plan { ty: machine, bounds, .. } = plan;
    let lender = plan.names.traits[number].lenders.last();
    let owner = lender.map_or(machine, |&lender| &plan.states[lender].ty);
    let number = numeral(number, plan.names.traits.len());
    let own = plan.params_and(quote!(#value __State: #user_trait));
    let other = plan.params_and(quote!(#value __State: #user_trait, __Own: __Differs<#number>));
    quote! {
        impl #own __sm::Hooked<__State, (#value), #number, __sm::Written> for #machine #bounds {}
        impl #other __sm::AlsoHooked<__State, (#value), __Own, #owner> for #machine #bounds {}
    }
}

/// Words the error for a state that should implement only `own`.
fn verdict(plan: &Plan, traits: &Traits, own: &Ident, kind: &str, value: &str) -> TokenStream {
    let message = format!("`{{__State}}` has a `{kind}` impl that would never be called");
    let label = match traits.lenders.last() {
        Some(&lender) => {
            format!("it is within `{}`, so only `{own}` counts", plan.states[lender].name)
        }
        None => format!("no parent lends to it, so only `{own}` counts"),
    };
    let note = format!(
        "remove its impl of the `{kind}` trait of `{{__Owner}}`, and move what that does into `impl {own}{value} for {{__State}}`"
    );
    let name = only(own);
    quote! {
        #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
        trait #name<__State, __Value, __Owner>: __sm::Sized {
            fn accept(_: __sm::PhantomData<(Self, __Owner)>) {}
        }
        #[diagnostic::do_not_recommend]
        impl<__State, __Value> #name<__State, __Value, ()> for () {}
    }
}

fn only(own: &Ident) -> Ident {
    format_ident!("__Only{own}")
}

fn probe(plan: &Plan, state: usize, value: Option<&syn::Type>) -> TokenStream {
    let mode = match plan.states[state].is_optional && value.is_none() {
        true => mode(state).into_token_stream(),
        false => quote!(__sm::Written),
    };
    let (machine, state) = (&plan.ty, &plan.states[state]);
    let (ty, traits, own) = (
        &state.ty,
        &plan.names.traits[state.traits],
        numeral(state.traits, plan.names.traits.len()),
    );
    let (only, hook, value) = match value {
        Some(value) => (only(&traits.receive), quote!((#value,)), quote!(#value)),
        None => (only(&traits.hooks), quote!(()), quote!(())),
    };
    let call = quote!(#only::<#ty, #value, _>::accept(<__sm::Probe<#machine, #ty, #hook, #own, #mode, _>>::__STRAY););
    relocate(call, state.name.span())
}
