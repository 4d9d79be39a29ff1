//! `Serialize` and `Deserialize` for the manager.
//!
//! serde's own derives would bound each type parameter. All that is needed is the enum's impl.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use crate::model::SerdeTrait;
use crate::plan::Plan;
use crate::tokens::relocate;

pub fn impls(plan: &Plan) -> TokenStream {
    let implement = |derive| Some(implement(plan, SerdeTrait::of(derive)?, derive));
    let impls = plan.manager_derives.iter().map(implement);
    quote!(#(#impls)*)
}

fn implement(plan: &Plan, serde_trait: SerdeTrait, derive: &syn::Path) -> TokenStream {
    // The lack of the feature is an error already. The impls keep the user's saving code from
    // adding more.
    let is_on = cfg!(feature = "serde");
    let serde = if is_on { quote!(__sm) } else { quote!(::serde) };

    let stack = plan.stack();
    let loaded = plan.manager_of(quote!(__sm::Deserialize::deserialize(__from)?));
    let mut generics = plan.generics.clone();
    let (tr, signature, body) = match serde_trait {
        SerdeTrait::Serialize => (
            quote!(#serde::Serialize),
            quote! {
                fn serialize<__S: #serde::Serializer>(&self, __to: __S)
                    -> __sm::Result<__S::Ok, __S::Error>
            },
            quote!(__sm::Serialize::serialize(&#stack, __to)),
        ),
        SerdeTrait::Deserialize => {
            generics.params.insert(0, syn::parse_quote!('__de));
            (
                quote!(#serde::Deserialize<'__de>),
                quote! {
                    fn deserialize<__D: #serde::Deserializer<'__de>>(__from: __D)
                        -> __sm::Result<Self, __D::Error>
                },
                quote!(__sm::Ok(#loaded)),
            )
        }
    };
    let body = if is_on { body } else { quote!(__sm::off_the_graph()) };

    let (manager, args, machine) = (&plan.names.manager, &plan.args, &plan.ty);
    let params = generics.split_for_impl().0;
    // If the enum lacks the derive, the error points at the manager's.
    let bounds = plan.bounds_and(relocate(quote!(#machine: #tr), derive.span()));
    quote!(impl #params #tr for #manager #args #bounds { #signature { #body } })
}
