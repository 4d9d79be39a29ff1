//! The fieldless enum that names the states.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::serde::id::IdSerde;
use crate::plan::{Plan, State};
use crate::tokens::last_segment;

const DERIVED: [&str; 7] = ["Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

pub fn item(plan: &Plan) -> TokenStream {
    let (id, lints, krate) = (&plan.names.id, &plan.attrs.lints, &plan.krate);
    let (vis, inherited) = (&plan.item_vis, &plan.attrs.on_id);
    let doc = format!("Names a state of [`{}`], without its data.", plan.name);
    let serde = IdSerde::of(plan);
    let default = default_state(plan);
    let variants = plan.states.iter().enumerate().map(|(index, state)| {
        let (name, lints, attrs) = (&state.name, &state.attrs.lints, &state.attrs.on_id);
        let doc = format!("The state `{name}`.");
        let serde = serde.as_ref().map(|_| IdSerde::on_variant(state));
        let default = (default == Some(index)).then(|| quote!(#[default]));
        quote!(#[doc = #doc] #(#lints)* #(#attrs)* #serde #default #name)
    });
    let derives = DERIVED.map(|name| quote::format_ident!("{name}"));
    let wanted = wanted(plan, serde.as_ref());
    quote_spanned! {id.span()=>
        #[doc = #doc]
        #(#lints)*
        #[derive(#(#krate::__private::#derives),*)]
        #wanted
        #(#inherited)*
        #vis enum #id { #(#variants,)* }
    }
}

/// The derives and attributes of `id(..)`, but for what the id has anyway.
fn wanted(plan: &Plan, serde: Option<&IdSerde>) -> TokenStream {
    let mut given: Vec<String> =
        DERIVED.iter().chain(&["Debug"]).map(|&name| name.into()).collect();
    let mut derives = Vec::new();
    let mut attrs: Vec<_> = plan.id_attrs.iter().collect();
    if let Some(serde) = serde {
        given.extend(serde.of_twin.iter().map(|derive| last_segment(derive)));
        derives.extend(&plan.attrs.accepts_serde);
        attrs.retain(|attr| !attr.path().is_ident("serde"));
    }
    derives.extend(plan.id_derives.iter().filter(|path| !given.contains(&last_segment(path))));
    let derive = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
    let serde = serde.map(|serde| &serde.items);
    quote!(#derive #serde #(#[#attrs])*)
}

/// The state that the id defaults to, if it derives `Default`.
fn default_state(plan: &Plan) -> Option<usize> {
    plan.id_derives.iter().find(|derive| last_segment(derive) == "Default")?;
    let first = |is_it: fn(&State) -> bool| plan.states.iter().position(is_it);
    let marked = first(|state| state.attrs.is_default_id);
    Some(marked.or_else(|| first(|state| state.is_initial)).unwrap_or(0))
}

pub fn impls(plan: &Plan) -> TokenStream {
    let (id, vis) = (&plan.names.id, &plan.item_vis);
    let count = plan.states.len();
    let all = (0..count).map(|state| plan.id_of(state));
    let write_name = quote! {
        fn fmt(&self, __f: &mut __sm::fmt::Formatter<'_>) -> __sm::fmt::Result {
            __f.pad((*self).name())
        }
    };
    quote! {
        // Not by `Self::ALL`, which a state of that name would hide, with a second error.
        const __ALL: [#id; #count] = [#(#all),*];

        impl #id {
            /// Every state, in the order of declaration.
            #vis const ALL: [Self; #count] = __ALL;

            /// The name of the state's variant.
            #[must_use]
            #vis const fn name(self) -> &'static __sm::str {
                __sm::graph_of::<Self>().states()[self as __sm::usize].name()
            }
        }

        impl __sm::StateId for #id {
            const ALL: &'static [Self] = &__ALL;

            #[inline(always)]
            fn index(self) -> __sm::usize {
                self as __sm::usize
            }
        }

        impl __sm::fmt::Debug for #id { #write_name }
        impl __sm::fmt::Display for #id { #write_name }

        impl __sm::FromStr for #id {
            type Err = __sm::UnknownState;

            fn from_str(__name: &__sm::str) -> __sm::Result<Self, __sm::UnknownState> {
                __sm::parse_id(__name)
            }
        }
    }
}
