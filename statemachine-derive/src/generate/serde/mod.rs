//! `Serialize` and `Deserialize` for the manager, the enum and the id.

pub mod id;
mod twins;

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use crate::model::SerdeTrait;
use crate::plan::Plan;
use crate::tokens::relocate;

/// What the attributes of the states' structs refer to.
pub fn imports(plan: &Plan) -> Option<TokenStream> {
    let (krate, name) = (&plan.krate, plan.attrs.serde.no_time.as_ref()?);
    Some(quote!(use #krate::__private::no_time as #name;))
}

pub fn impls(plan: &Plan) -> TokenStream {
    let for_manager = |derive| Some(for_manager(plan, SerdeTrait::of(derive)?, derive));
    let for_manager = plan.manager_derives.iter().map(for_manager);
    let (for_enum, for_id) = (twins::impls(plan), id::impls(plan));
    quote!(#(#for_manager)* #for_enum #for_id)
}

/// serde's own derives would bound each type parameter. All that is needed is the enum's impl.
fn for_manager(plan: &Plan, side: SerdeTrait, derive: &syn::Path) -> TokenStream {
    let (manager, args, machine) = (&plan.names.manager, &plan.args, &plan.ty);
    // If the enum lacks the derive, the error points at the manager's.
    let tr = trait_path(plan, side);
    let mut bound = relocate(quote!(#machine: #tr), derive.span());
    let stack = plan.stack();
    let read = |rules, convert| {
        let manager = plan.manager_of(quote!(__stack));
        quote!(__sm::Stack::load(__from, #rules, #convert, |__stack| #manager))
    };
    let body = match side {
        // The lack of the feature is an error already. The impls keep the user's saving code from
        // adding more.
        _ if !plan.attrs.serde.has_feature => quote!(__sm::off_the_graph()),
        SerdeTrait::Serialize => quote!(__sm::Serialize::serialize(&#stack, __to)),
        SerdeTrait::Deserialize if plan.attrs.serde.twin(side).is_some() => {
            bound = twins::is_readable(plan);
            read(twins::rules_if_by_name(plan), quote!(__Read::into_enum))
        }
        SerdeTrait::Deserialize => read(quote!(__sm::None), quote!(|__state| __state)),
    };
    implement(
        plan,
        side,
        plan.generics.clone(),
        &quote!(#manager #args),
        &plan.bounds_and(bound),
        &body,
    )
}

fn serde_path(plan: &Plan) -> TokenStream {
    if plan.attrs.serde.has_feature { quote!(__sm) } else { quote!(::serde) }
}

fn trait_path(plan: &Plan, side: SerdeTrait) -> TokenStream {
    let serde = serde_path(plan);
    match side {
        SerdeTrait::Serialize => quote!(#serde::Serialize),
        SerdeTrait::Deserialize => quote!(#serde::Deserialize<'__de>),
    }
}

/// `body` writes to `__to`, or reads from `__from`.
fn implement(
    plan: &Plan,
    side: SerdeTrait,
    mut generics: syn::Generics,
    ty: &dyn quote::ToTokens,
    bounds: &TokenStream,
    body: &TokenStream,
) -> TokenStream {
    let (serde, tr) = (serde_path(plan), trait_path(plan, side));
    let signature = match side {
        SerdeTrait::Serialize => quote! {
            fn serialize<__S: #serde::Serializer>(&self, __to: __S)
                -> __sm::Result<__S::Ok, __S::Error>
        },
        SerdeTrait::Deserialize => {
            generics.params.insert(0, syn::parse_quote!('__de));
            quote! {
                fn deserialize<__D: #serde::Deserializer<'__de>>(__from: __D)
                    -> __sm::Result<Self, __D::Error>
            }
        }
    };
    let params = generics.split_for_impl().0;
    quote!(impl #params #tr for #ty #bounds { #signature { #body } })
}
