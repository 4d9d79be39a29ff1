//! `Serialize` and `Deserialize` for the manager.
//!
//! serde's own derives would bound each type parameter. All that is needed is the enum's impl.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::Context;
use crate::model::SerdeTrait;
use crate::tokens::relocate;

pub fn impls(cx: &Context) -> TokenStream {
    let derives = cx.options.derives.iter().filter(|_| cfg!(feature = "serde"));
    derives.filter_map(|derive| Some(implement(cx, SerdeTrait::of(derive)?, derive))).collect()
}

fn implement(cx: &Context, serde_trait: SerdeTrait, derive: &syn::Path) -> TokenStream {
    let (manager, args, machine) = (&cx.names.manager, &cx.args, &cx.ty);
    // If the enum lacks the derive, the error points at the manager's.
    let bounds = |tr| cx.bounds_and(relocate(quote!(#machine: #tr), derive.span()));
    match serde_trait {
        SerdeTrait::Serialize => {
            let (params, bounds) = (&cx.params, bounds(quote!(__sm::Serialize)));
            quote! {
                impl #params __sm::Serialize for #manager #args #bounds {
                    fn serialize<__S: __sm::Serializer>(&self, __to: __S) -> __sm::Result<__S::Ok, __S::Error> {
                        __sm::Serialize::serialize(&self.stack, __to)
                    }
                }
            }
        }
        SerdeTrait::Deserialize => {
            let mut generics = cx.generics.clone();
            generics.params.insert(0, syn::parse_quote!('__de));
            let (params, ..) = generics.split_for_impl();
            let bounds = bounds(quote!(__sm::Deserialize<'__de>));
            quote! {
                impl #params __sm::Deserialize<'__de> for #manager #args #bounds {
                    fn deserialize<__D: __sm::Deserializer<'__de>>(__from: __D) -> __sm::Result<Self, __D::Error> {
                        __sm::Deserialize::deserialize(__from).map(|__stack| Self { stack: __stack })
                    }
                }
            }
        }
    }
}
