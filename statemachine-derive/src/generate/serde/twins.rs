//! The enum's impls, which pass those of a hidden twin through the library's `save` module.
//!
//! The twins have the enum's variants and its `#[serde(..)]`, so serde still says what each item
//! means. `#[serde(remote = "Self")]` on the enum would need no twin, but it makes inherent
//! functions, which `Game::deserialize(..)` in the user's code would call instead of the trait's.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Path, WherePredicate, parse_quote};

use super::implement;

use crate::model::{Form, Items, SerdeTrait};
use crate::plan::{Data, Plan, State};
use crate::tokens::{adopt, mentioned_names, unraw};

/// The positions of the variants with which the library marks a state in a binary format.
const MARKS: [u32; 2] = [254, 255];

pub fn impls(plan: &Plan) -> TokenStream {
    let serde = &plan.attrs.serde;
    let writing = serde.twin(SerdeTrait::Serialize).map(|derive| writing(plan, derive));
    let reading = serde.twin(SerdeTrait::Deserialize).map(|derive| reading(plan, derive));
    quote!(#writing #reading)
}

/// This twin is `remote`, so that it can write the enum from a reference.
fn writing(plan: &Plan, derive: &Path) -> TokenStream {
    let Plan { params, args, .. } = plan;
    let (ty, remote, rules) = (&plan.ty, plan.name.to_string(), rules(plan));
    let predicates = needed_to_write(plan);
    let bounds = plan.bounds_and(quote!(#(#predicates),*));

    let mut items = plan.attrs.serde.items.clone();
    items.0.push(parse_quote!(remote = #remote));
    items.add_bounds(&|_| Some(predicates.clone()));
    let variants = plan.states.iter().map(|state| variant(plan, state, &state.attrs.serde.items));
    let twin = twin(plan, derive, items, &quote!(__Written), &quote!(#(#variants)*));

    let body = quote!(__sm::save::write_state(self, #rules, __to));
    let serialize =
        implement(plan, SerdeTrait::Serialize, plan.generics.clone(), ty, &bounds, &body);
    let turbofish = (!plan.generics.params.is_empty()).then(|| quote!(::#args));
    quote! {
        #twin
        #serialize
        impl #params __sm::save::Derived for #ty #bounds {
            fn write<__S: __sm::Serializer>(&self, __to: __S) -> __sm::Result<__S::Ok, __S::Error> {
                use __sm::save::Underived as _;
                __Written #turbofish::serialize(self, __to)
            }
        }
    }
}

/// The bounds of a `remote` derive cannot be asked for by a trait, so they are spelt out.
fn needed_to_write(plan: &Plan) -> Vec<WherePredicate> {
    let side = SerdeTrait::Serialize;
    let on_enum = plan.attrs.serde.items.bound(side);
    let mut predicates = on_enum.clone().unwrap_or_default();
    for State { ty, data, attrs, .. } in &plan.states {
        let on_variant = &attrs.serde.items;
        predicates.extend(on_variant.bound(side).unwrap_or_default());
        let Data::Own(field) = data else { continue };
        let on_field = Items::within(&field.attrs);
        predicates.extend(on_field.bound(side).unwrap_or_default());

        let says_otherwise = |items: &Items| items.bypass(side) || items.bound(side).is_some();
        let names = mentioned_names(ty);
        if plan.generics.type_params().any(|param| names.contains(&unraw(&param.ident)))
            && on_enum.is_none()
            && !says_otherwise(on_variant)
            && !says_otherwise(&on_field)
            && !field.attrs.iter().any(is_serde_as)
        {
            predicates.push(parse_quote!(#ty: __sm::Serialize));
        }
    }
    predicates
}

fn reading(plan: &Plan, derive: &Path) -> TokenStream {
    let Plan { params, args, bounds, .. } = plan;
    let (ty, serde) = (&plan.ty, &plan.attrs.serde);
    let (mut variants, mut others, mut arms) = (quote!(), quote!(), quote!());
    for (index, state) in plan.states.iter().enumerate() {
        let (name, built) = (adopt(&state.name), plan.variant(index));
        variants.extend(variant(plan, state, &items_to_read(plan, state)));
        arms.extend(quote!(Self::#name(__state) => #built(__state),));
        if state.attrs.serde.is_other {
            let other = quote::format_ident!("__Other{index}");
            others.extend(quote!(#[serde(other, rename = "@other")] #other,));
            arms.extend(quote!(Self::#other => #built(__sm::Default::default()),));
        }
    }
    let mut items = serde.items.clone();
    let expecting = format!("a state of `{}`", plan.name);
    items.inherit(Items(vec![parse_quote!(expecting = #expecting)]));
    let twin = twin(plan, derive, items, &quote!(__Read), &quote!(#variants #others));

    let (rules, readable) = (rules_if_by_name(plan), plan.bounds_and(is_readable(plan)));
    let body = quote!(__sm::save::read_state(__from, #rules, __Read::into_enum));
    let deserialize =
        implement(plan, SerdeTrait::Deserialize, plan.generics.clone(), ty, &readable, &body);
    let unused =
        (!plan.fallback.unused_params.is_empty()).then(|| quote!(_ => __sm::off_the_graph(),));
    quote! {
        #twin
        #deserialize
        impl #params __Read #args #bounds {
            fn into_enum(self) -> #ty {
                match self { #arms #unused }
            }
        }
    }
}

/// Under a `tag` the library sees only the variant's contents, and is asked for each of them.
fn items_to_read(plan: &Plan, state: &State) -> Items {
    let mut items = state.attrs.serde.items.clone();
    if plan.attrs.serde.form == Form::Tagged
        && matches!(state.data, Data::Struct(_))
        && !items.bypass(SerdeTrait::Deserialize)
    {
        let function = format!("__sm::save::read_fields::<{}, _, _>", denies_unknown_fields(plan));
        items.0.push(parse_quote!(deserialize_with = #function));
    }
    items
}

/// The bound under which the enum can be read. Even without generics it saves a second error, where
/// serde has refused an attribute and derived nothing.
pub fn is_readable(plan: &Plan) -> TokenStream {
    let args = &plan.args;
    quote!(__Read #args: __sm::Deserialize<'__de>)
}

pub fn rules_if_by_name(plan: &Plan) -> TokenStream {
    let rules = rules(plan);
    match plan.attrs.serde.form {
        Form::ByName => quote!(__sm::Some(#rules)),
        Form::Tagged | Form::AsWritten => quote!(__sm::None),
    }
}

fn rules(plan: &Plan) -> TokenStream {
    let is_saved = |state: &State| !state.attrs.serde.items.skip(SerdeTrait::Serialize);
    let taken = MARKS.iter().filter(|&&mark| plan.states.get(mark as usize).is_some_and(is_saved));
    let deny = denies_unknown_fields(plan);
    quote!(__sm::save::Rules { taken_positions: &[#(#taken),*], deny_unknown_fields: #deny })
}

fn denies_unknown_fields(plan: &Plan) -> bool {
    plan.attrs.serde.items.has(&["deny_unknown_fields"])
}

fn twin(
    plan: &Plan,
    derive: &Path,
    mut items: Items,
    name: &TokenStream,
    variants: &TokenStream,
) -> TokenStream {
    let Plan { item_vis, bounds, .. } = plan;
    let (generics, macros, unused) =
        (&plan.generics, &plan.attrs.field_macros, &plan.fallback.unused_params);
    let stored_name = unraw(&plan.name);
    items.fill("rename", &|_| Some(parse_quote!(#stored_name)));
    // That is an error already.
    let unused = (!unused.is_empty()).then(|| quote!(__Unused(__sm::PhantomData<(#(#unused,)*)>),));
    quote! {
        #(#macros)*
        #[derive(#derive)]
        #items
        #[doc(hidden)]
        #item_vis enum #name #generics #bounds { #variants #unused }
    }
}

fn variant(plan: &Plan, State { name, ty, data, attrs, .. }: &State, items: &Items) -> TokenStream {
    let on_field = match data {
        Data::Struct(_) => &[][..],
        Data::Own(field) => &field.attrs,
    };
    let has_macros = !plan.attrs.field_macros.is_empty();
    let on_field = on_field
        .iter()
        .filter(|attr| attr.path().is_ident("serde") || has_macros && is_serde_as(attr));
    let (name, lints) = (adopt(name), &attrs.lints);
    quote!(#(#lints)* #items #name(#(#on_field)* #ty),)
}

fn is_serde_as(attr: &Attribute) -> bool {
    attr.path().is_ident("serde_as")
}
