//! The enum, a struct for each state, and the impls that tie them together.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Fields;

use super::built::by_default;
use crate::model::{Struct, projects};
use crate::plan::{Data, Plan, State, StateAttrs};
use crate::tokens::{Fragment, generated_at, last_segment, relocate, unraw};

pub fn items(plan: &Plan) -> TokenStream {
    let structs = plan.states.iter().filter_map(|state| match &state.data {
        Data::Struct(generated) => Some(state_struct(plan, state, generated)),
        Data::Own(_) => None,
    });
    let the_enum = the_enum(plan);
    let namesake = super::fallback::namesake_value(plan);
    let values = plan.states.iter().filter_map(|state| super::timers::fresh_value(plan, state));
    quote!(#the_enum #(#structs)* #(#values)* #namesake)
}

fn the_enum(plan: &Plan) -> TokenStream {
    let name = &plan.name;
    let vis = &plan.vis;
    let generics = &plan.generics;
    let bounds = &plan.bounds;
    let (macros, attrs) = (&plan.attrs.field_macros, &plan.attrs.kept);
    // `derive(Default)` accepts only a unit variant, which is now a tuple variant.
    let has_default = plan.states.iter().any(|state| state.attrs.is_default);
    let derives = plan
        .attrs
        .derives
        .iter()
        .filter(|derive| !has_default || last_segment(derive) != "Default");
    let variants = plan.states.iter().map(|State { name, ty, data, attrs, .. }| {
        let StateAttrs { docs, lints, on_variant, .. } = attrs;
        let field = match data {
            Data::Struct(generated) => as_derives_see_it(plan, ty, generated),
            Data::Own(field) => quote!(#field),
        };
        quote_spanned!(name.span()=> #(#docs)* #(#lints)* #(#on_variant)* #name(#field))
    });
    let unused = &plan.fallback.unused_params;
    let uses_them =
        (!unused.is_empty()).then(|| quote!(__Unused(::core::marker::PhantomData<(#(#unused,)*)>)));
    quote_spanned! {name.span()=>
        #(#macros)*
        #[derive(#(#derives),*)]
        #(#attrs)*
        #vis enum #name #generics #bounds { #(#variants,)* #uses_them }
    }
}

/// The standard derives bound each associated type that they see in a field, such as `G::Save`. The
/// enum's derives need those bounds too, so such a struct is named by an alias that shows its
/// fields.
fn as_derives_see_it(plan: &Plan, ty: &Fragment, generated: &Struct) -> TokenStream {
    let types = generated.fields.iter().map(|field| &field.ty);
    let (krate, types) = (&plan.krate, quote!((#(#types,)*)));
    if generated.generics.type_params().any(|param| projects(&types, param)) {
        quote!(#krate::__private::WithFields<#ty, #types>)
    } else {
        quote!(#ty)
    }
}

fn state_struct(plan: &Plan, state: &State, generated: &Struct) -> TokenStream {
    let Struct { name, generics, fields, .. } = generated;
    let StateAttrs { docs, lints, on_struct, .. } = &state.attrs;
    let enum_lints = &plan.attrs.lints;
    let bounds = &generics.where_clause;
    let span = generated_at(state.name.span());
    let vis = relocate(&plan.item_vis, span);
    let members = fields.iter().map(|field| {
        let syn::Field { attrs, ident, colon_token, ty, .. } = field;
        let vis = relocate(&plan.item_vis, ident.as_ref().map_or(span, syn::Ident::span));
        quote!(#(#attrs)* #vis #ident #colon_token #ty)
    });
    let body = match fields {
        Fields::Named(_) => quote_spanned!(span=> #bounds { #(#members,)* }),
        Fields::Unnamed(_) => quote_spanned!(span=> (#(#members,)*) #bounds;),
        Fields::Unit => quote_spanned!(span=> #bounds;),
    };
    // One state's float keeps `Eq` from the enum, and clippy would ask it of all the others.
    let lacks_eq = state.attrs.derived.contains("PartialEq") && !state.attrs.derived.contains("Eq");
    let allow = (lacks_eq && matches!(plan.vis, syn::Visibility::Public(_)))
        .then(|| quote!(#[allow(clippy::derive_partial_eq_without_eq)]));
    quote_spanned! {span=>
        #(#docs)* #allow #(#enum_lints)* #(#lints)* #(#on_struct)*
        #vis struct #name #generics #body
    }
}

pub fn impls(plan: &Plan) -> TokenStream {
    let Plan { params, bounds, item_vis, .. } = plan;
    let (ty, id) = (&plan.ty, &plan.names.id);
    let variants = (0..plan.states.len()).map(|state| plan.variant(state));
    let ids = (0..plan.states.len()).map(|state| plan.id_of(state));
    let (machine, from) = (machine_impl(plan), from_any_state(plan));
    let states = (0..plan.states.len()).map(|state| state_impls(plan, state));
    quote! {
        impl #params #ty #bounds {
            /// Which state this is.
            #[must_use]
            #[inline]
            #item_vis const fn id(&self) -> #id {
                match *self { #(#variants(_) => #ids,)* _ => ::core::unreachable!() }
            }
        }

        #machine
        #from
        #(#states)*
    }
}

/// One impl for all, since rustc would compare every pair of separate ones.
fn from_any_state(plan: &Plan) -> TokenStream {
    let (ty, state) = (&plan.ty, &plan.names.state_param);
    let bounds = plan.bounds_and(super::fallback::is_not_the_enum(plan, state));
    let params = plan.params_and(quote!(#state: __sm::State<#ty>));
    quote! {
        impl #params __sm::From<#state> for #ty #bounds {
            #[inline]
            fn from(__state: #state) -> Self {
                __sm::State::into_enum(__state)
            }
        }
    }
}

fn machine_impl(plan: &Plan) -> TokenStream {
    let (ty, id) = (&plan.ty, &plan.names.id);
    let (payload, output) = (super::payload::payload_type(plan), super::payload::output_type(plan));
    let (nested, observed) = (plan.is_nested, plan.on_change.is_some() || plan.bevy.is_some());
    let (pushes, lends) = (plan.pushes, plan.lends());
    let hooks = plan.hooks.iter().map(|hook| unraw(&hook.name));
    let remembers = plan.states.iter().any(|state| state.history.is_some());
    let each = plan.match_each(quote!((__state) => __sm::Sink::take(__sink, __state)));
    let built = (0..plan.states.len()).map(|state| build_arm(plan, state));
    let body = quote! {
        type Id = #id;
        type Payload = #payload;
        type Output = #output;

        const NESTED: __sm::bool = #nested;
        const PUSHES: __sm::bool = #pushes;
        const LENDS: __sm::bool = #lends;
        const OBSERVED: __sm::bool = #observed;
        const REMEMBERS: __sm::bool = #remembers;
        const HOOKS: &'static [&'static __sm::str] = &[#(#hooks),*];

        #[inline(always)]
        fn id(&self) -> #id {
            self.id()
        }

        #[inline]
        fn unwrap_into(self, __sink: impl __sm::Sink<Self>) {
            match self #each
        }

        #[inline]
        fn build(__id: #id, __sink: impl __sm::Sink<Self>) {
            match __id {
                #(#built)*
                _ => __sm::off_the_graph(),
            }
        }
    };
    plan.implement(quote!(__sm::Machine), ty, body)
}

fn build_arm(plan: &Plan, index: usize) -> Option<TokenStream> {
    let built = plan.states[index].built_for.and_then(|_| by_default(plan, index))?;
    let id = plan.id_of(index);
    Some(quote!(#id => __sm::Sink::take(__sink, #built),))
}

fn state_impls(plan: &Plan, index: usize) -> TokenStream {
    let (state, machine, variant) = (&plan.states[index], &plan.ty, plan.variant(index));
    let defaults = (state.data.is_unit() || state.data.is_bare_timer())
        .then(|| defaults(plan, state, &variant));
    let body = quote! {
        const INDEX: __sm::usize = #index;

        #[inline(always)]
        fn into_enum(self) -> #machine { #variant(self) }
    };
    let state = plan.implement(quote!(__sm::State<#machine>), &state.ty, body);
    quote!(#defaults #state)
}

/// `Default` for a unit state, and for the enum if the state is its `#[default]`.
fn defaults(plan: &Plan, state: &State, variant: &Fragment) -> TokenStream {
    let ty = &state.ty;
    let value =
        if state.data.is_unit() { quote!(#ty {}) } else { quote!(<#ty as __sm::Fresh>::FRESH) };
    let for_state = (!state.attrs.derived.contains("Default"))
        .then(|| quote!(impl __sm::Default for #ty { fn default() -> Self { #value } }));
    let for_enum = state.attrs.is_default.then(|| {
        plan.implement(
            quote!(__sm::Default),
            &plan.ty,
            quote!(#[inline] fn default() -> Self { #variant(#value) }),
        )
    });
    quote!(#for_state #for_enum)
}
