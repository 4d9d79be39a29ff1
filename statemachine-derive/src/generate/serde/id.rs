//! The id's impls, which go by the names that the states are stored under.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Generics, Path, parse_quote};

use super::implement;

use crate::model::{Form, Items, SerdeTrait};
use crate::plan::{Plan, State};
use crate::tokens::{adopt, unraw};

/// What the id and its twin both carry.
pub struct IdSerde<'a> {
    /// The user's derives that go on the twin.
    pub of_twin: Vec<&'a Path>,
    pub items: Items,
}

impl<'a> IdSerde<'a> {
    /// `None` if the id derives neither trait.
    pub fn of(plan: &'a Plan) -> Option<Self> {
        let mut of_twin: Vec<_> =
            SerdeTrait::BOTH.iter().filter_map(|side| side.among(&plan.id_derives)).collect();
        of_twin.first()?;
        let attrs: Vec<Attribute> =
            plan.id_attrs.iter().map(|meta| parse_quote!(#[#meta])).collect();
        let (mut items, on_enum) = (Items::within(&attrs), &plan.attrs.serde.items);
        items.fill("rename_all", &|side| on_enum.value("rename_all", side));
        items.inherit(on_enum.only(&["crate"]));
        if plan.attrs.serde.is_plain || Form::of(&items) != Form::ByName {
            of_twin.clear();
        }
        Some(Self { of_twin, items })
    }

    pub fn on_variant(state: &State) -> Items {
        state.attrs.serde.items.only(&["rename", "alias"])
    }
}

pub fn impls(plan: &Plan) -> Option<TokenStream> {
    let IdSerde { of_twin, mut items } = IdSerde::of(plan).filter(|id| !id.of_twin.is_empty())?;
    let (id, stored_name) = (&plan.names.id, unraw(&plan.names.id));
    let expecting = format!("the name of a state of `{}`", plan.name);
    items.fill("rename", &|_| Some(parse_quote!(#stored_name)));
    items.inherit(Items(vec![parse_quote!(expecting = #expecting)]));

    let names: Vec<_> = plan.states.iter().map(|state| adopt(&state.name)).collect();
    let on_variants = plan.states.iter().map(IdSerde::on_variant);
    let impls = of_twin.iter().filter_map(|derive| SerdeTrait::of(derive)).map(|side| {
        let body = match side {
            SerdeTrait::Serialize => quote! {
                let __all = &[#(__Name::#names),*];
                __sm::save::write_id(&__all[*self as __sm::usize], __to)
            },
            SerdeTrait::Deserialize => quote! {
                let __name: __Name = __sm::save::read_id(__from)?;
                __sm::Ok(<Self as __sm::StateId>::ALL[__name as __sm::usize])
            },
        };
        implement(plan, side, Generics::default(), &quote!(#id), &quote!(), &body)
    });
    Some(quote! {
        #[derive(#(#of_twin),*)]
        #items
        enum __Name { #(#on_variants #names,)* }
        #(#impls)*
    })
}
