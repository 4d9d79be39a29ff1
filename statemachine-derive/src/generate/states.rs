//! The enum, a struct for each state, and the impls that tie them together.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Fields;

use super::Context;
use crate::graph::Entry;
use crate::model::{Data, State, StateAttrs, Struct, last_segment, projects};
use crate::tokens::{generated_at, relocate};

pub fn items(cx: &Context) -> TokenStream {
    let structs = cx.states.iter().filter_map(|state| match &state.data {
        Data::Struct(generated) => Some(state_struct(cx, state, generated)),
        Data::Own(_) => None,
    });
    let the_enum = the_enum(cx);
    let namesake = super::permissive::namesake_value(cx);
    quote!(#the_enum #(#structs)* #namesake)
}

fn the_enum(cx: &Context) -> TokenStream {
    let name = &cx.name;
    let vis = &cx.vis;
    let generics = &cx.generics;
    let bounds = &cx.bounds;
    let attrs = &cx.attrs.kept;
    // `derive(Default)` accepts only a unit variant, which is now a tuple variant.
    let has_default = cx.states.iter().any(|state| state.attrs.is_default);
    let derives =
        cx.attrs.derives.iter().filter(|derive| !has_default || last_segment(derive) != "Default");
    let variants = cx.states.iter().map(|State { name, ty, data, attrs, .. }| {
        let StateAttrs { docs, lints, on_variant, .. } = attrs;
        let field = match data {
            Data::Struct(generated) => as_derives_see_it(cx, ty, generated),
            Data::Own(field) => quote!(#field),
        };
        quote_spanned!(name.span()=> #(#docs)* #(#lints)* #(#on_variant)* #name(#field))
    });
    let unused = &cx.unused_params;
    let uses_them =
        (!unused.is_empty()).then(|| quote!(__Unused(::core::marker::PhantomData<(#(#unused,)*)>)));
    quote_spanned! {name.span()=>
        #[derive(#(#derives),*)]
        #(#attrs)*
        #vis enum #name #generics #bounds { #(#variants,)* #uses_them }
    }
}

/// The standard derives bound each associated type that they see in a field, such as `G::Save`. The
/// enum's derives need those bounds too, so such a struct is named by an alias that shows its
/// fields.
fn as_derives_see_it(cx: &Context, ty: &TokenStream, generated: &Struct) -> TokenStream {
    let types = generated.fields.iter().map(|field| &field.ty);
    let (krate, types) = (&cx.krate, quote!((#(#types,)*)));
    if generated.generics.type_params().any(|param| projects(&types, param)) {
        quote!(#krate::__private::WithFields<#ty, #types>)
    } else {
        ty.clone()
    }
}

fn state_struct(cx: &Context, state: &State, generated: &Struct) -> TokenStream {
    let Struct { name, generics, fields, .. } = generated;
    let StateAttrs { docs, lints, on_struct, .. } = &state.attrs;
    let enum_lints = &cx.attrs.lints;
    let bounds = &generics.where_clause;
    let span = generated_at(state.name.span());
    let vis = relocate(&cx.item_vis, span);
    let derives_serde =
        ["Serialize", "Deserialize"].iter().any(|&name| state.attrs.derived.contains(name));
    let members = fields.iter().map(|field| {
        let syn::Field { attrs, ident, colon_token, ty, .. } = field;
        // Without a derive of serde's, the variant is skipped, and its attributes would be unknown.
        let attrs = attrs.iter().filter(|attr| derives_serde || !attr.path().is_ident("serde"));
        let vis = relocate(&cx.item_vis, ident.as_ref().map_or(span, syn::Ident::span));
        quote!(#(#attrs)* #vis #ident #colon_token #ty)
    });
    let body = match fields {
        Fields::Named(_) => quote_spanned!(span=> #bounds { #(#members,)* }),
        Fields::Unnamed(_) => quote_spanned!(span=> (#(#members,)*) #bounds;),
        Fields::Unit => quote_spanned!(span=> #bounds;),
    };
    // One state's float keeps `Eq` from the enum, and clippy would ask it of all the others.
    let lacks_eq = state.attrs.derived.contains("PartialEq") && !state.attrs.derived.contains("Eq");
    let allow = (lacks_eq && matches!(cx.vis, syn::Visibility::Public(_)))
        .then(|| quote!(#[allow(clippy::derive_partial_eq_without_eq)]));
    quote_spanned! {span=>
        #(#docs)* #allow #(#enum_lints)* #(#lints)* #(#on_struct)*
        #vis struct #name #generics #body
    }
}

pub fn impls(cx: &Context) -> TokenStream {
    let Context { params, bounds, item_vis, .. } = cx;
    let (ty, id) = (&cx.ty, &cx.names.id);
    let ids = (0..cx.states.len()).map(|state| {
        let (variant, id) = (cx.variant(state), cx.id_of(state));
        quote!(#variant(_) => #id,)
    });
    let (machine, from) = (machine_impl(cx), from_any_state(cx));
    let states = (0..cx.states.len()).map(|state| state_impls(cx, state));
    quote! {
        impl #params #ty #bounds {
            /// Which state this is.
            #[must_use]
            #[inline]
            #item_vis const fn id(&self) -> #id {
                match *self { #(#ids)* _ => ::core::unreachable!() }
            }
        }

        #machine
        #from
        #(#states)*
    }
}

/// One impl for all, since rustc would compare every pair of separate ones.
fn from_any_state(cx: &Context) -> TokenStream {
    let (ty, state) = (&cx.ty, &cx.names.state_param);
    let bounds = cx.bounds_and(super::permissive::is_not_the_enum(cx, state));
    let params = cx.params_and(quote!(#state: __sm::State<#ty>));
    quote! {
        impl #params __sm::From<#state> for #ty #bounds {
            #[inline]
            fn from(__state: #state) -> Self {
                __sm::State::into_enum(__state)
            }
        }
    }
}

fn machine_impl(cx: &Context) -> TokenStream {
    let (ty, id) = (&cx.ty, &cx.names.id);
    let (payload, output) = (super::payload::payload_type(cx), super::payload::output_type(cx));
    let (nested, observed) = (cx.is_nested(), cx.options.on_change.is_some());
    let (pushes, lends) = (cx.has_push(), cx.names.traits.len() > 1);
    let move_into = cx.is_small().then(|| move_into(cx));
    let built = cx.analysis.built.iter().filter(|_| !cx.hierarchy_spoiled);
    let built = built.map(|&(state, entry)| build_arm(cx, state, entry));
    let body = quote! {
        type Id = #id;
        type Payload = #payload;
        type Output = #output;

        const NESTED: __sm::bool = #nested;
        const PUSHES: __sm::bool = #pushes;
        const LENDS: __sm::bool = #lends;
        const OBSERVED: __sm::bool = #observed;

        #[inline(always)]
        fn id(&self) -> #id {
            self.id()
        }

        #move_into

        #[inline]
        fn build(__id: #id) -> Self {
            match __id {
                #(#built)*
                _ => __sm::off_the_graph(),
            }
        }
    };
    cx.implement(quote!(__sm::Machine), ty, body)
}

fn move_into(cx: &Context) -> TokenStream {
    let variants = (0..cx.states.len()).map(|state| cx.variant(state));
    let arms = variants.map(|variant| quote!(#variant(__state) => *__slot = #variant(__state),));
    quote! {
        #[inline(always)]
        fn move_into(self, __slot: &mut Self) {
            match self { #(#arms)* _ => __sm::off_the_graph() }
        }
    }
}

/// A first child without `Default` is reported at the first edge that needs it.
fn build_arm(cx: &Context, state: usize, entry: Entry) -> TokenStream {
    let (id, variant) = (cx.id_of(state), cx.variant(state));
    let ty = relocate(&cx.states[state].ty, cx.entry_span(entry));
    let parent = &cx.states[cx.graph.nodes[state].parent.unwrap_or(state)].ty;
    quote!(#id => #variant(<#ty as __sm::FirstChild<#parent>>::build()),)
}

fn state_impls(cx: &Context, index: usize) -> TokenStream {
    let (state, machine) = (&cx.states[index], &cx.ty);
    let (ty, variant) = (&state.ty, cx.variant(index));
    let defaults = state.is_unit().then(|| defaults(cx, state, &variant));
    let id = cx.id_of(index);
    let id_ty = &cx.names.id;
    // A `match`, since borrow checking an `if let` that moves takes time quadratic in the states.
    let project =
        quote!(match __state { #variant(__state) => __sm::Some(__state), _ => __sm::None });
    let body = quote! {
        const ID: #id_ty = #id;

        #[inline(always)]
        fn into_enum(self) -> #machine { #variant(self) }
        #[inline]
        fn from_enum(__state: #machine) -> __sm::Option<Self> { #project }
        #[inline]
        fn from_enum_ref<'__r>(__state: &'__r #machine) -> __sm::Option<&'__r Self> { #project }
        #[inline]
        fn from_enum_mut<'__r>(__state: &'__r mut #machine) -> __sm::Option<&'__r mut Self> {
            #project
        }
    };
    let state = cx.implement(quote!(__sm::State<#machine>), ty, body);
    quote!(#defaults #state)
}

/// `Default` for a unit state, and for the enum if the state is its `#[default]`.
fn defaults(cx: &Context, state: &State, variant: &TokenStream) -> TokenStream {
    let ty = &state.ty;
    let for_state = (!state.attrs.derived.contains("Default"))
        .then(|| quote!(impl __sm::Default for #ty { #[inline] fn default() -> Self { Self {} } }));
    let for_enum = state.attrs.is_default.then(|| {
        cx.implement(
            quote!(__sm::Default),
            &cx.ty,
            quote!(#[inline] fn default() -> Self { #variant(#ty {}) }),
        )
    });
    quote!(#for_state #for_enum)
}
