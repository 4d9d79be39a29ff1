//! The fieldless enum that names the states.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Context;

pub fn item(cx: &Context) -> TokenStream {
    let (id, lints, krate) = (&cx.names.id, &cx.attrs.lints, &cx.krate);
    let vis = &cx.item_vis;
    let doc = format!("Names a state of [`{}`], without its data.", cx.name);
    let variants = cx.states.iter().map(|state| {
        let (name, lints) = (&state.name, &state.attrs.lints);
        let doc = format!("The state `{name}`.");
        quote!(#[doc = #doc] #(#lints)* #name)
    });
    let derives = ["Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"]
        .map(|name| quote::format_ident!("{name}"));
    quote_spanned! {id.span()=>
        #[doc = #doc]
        #(#lints)*
        #[derive(#(#krate::__private::#derives),*)]
        #vis enum #id { #(#variants,)* }
    }
}

pub fn impls(cx: &Context) -> TokenStream {
    let (id, vis) = (&cx.names.id, &cx.item_vis);
    let count = cx.states.len();
    let all = (0..count).map(|state| cx.id_of(state));
    let graph = super::table::graph(cx);
    let write_name = quote! {
        fn fmt(&self, __f: &mut __sm::fmt::Formatter<'_>) -> __sm::fmt::Result {
            __f.pad((*self).name())
        }
    };
    quote! {
        const __ALL: [#id; #count] = [#(#all),*];

        impl #id {
            /// Every state, in the order of declaration.
            #vis const ALL: [Self; #count] = __ALL;

            /// The name of the state's variant.
            #[must_use]
            #vis const fn name(self) -> &'static __sm::str {
                <Self as __sm::StateId>::GRAPH.states()[self as __sm::usize].name()
            }
        }

        impl __sm::StateId for #id {
            const ALL: &'static [Self] = &__ALL;
            const GRAPH: __sm::Graph = #graph;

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
