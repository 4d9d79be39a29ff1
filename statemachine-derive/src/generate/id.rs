//! The fieldless enum that names the states.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::plan::Plan;

pub fn item(plan: &Plan) -> TokenStream {
    let (id, lints, krate) = (&plan.names.id, &plan.attrs.lints, &plan.krate);
    let vis = &plan.item_vis;
    let doc = format!("Names a state of [`{}`], without its data.", plan.name);
    let variants = plan.states.iter().map(|state| {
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

pub fn impls(plan: &Plan) -> TokenStream {
    let (id, vis) = (&plan.names.id, &plan.item_vis);
    let count = plan.states.len();
    let all = (0..count).map(|state| plan.id_of(state));
    let graph = super::table::graph(plan);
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
