//! The values that edges carry: popped values, `goto_with` payloads and the output.
//!
//! Popped values and payloads share one enum, with a *slot* for each way that a type is spelt. Two
//! spellings of one type get two slots, which is harmless.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Type;

use super::Context;
use crate::graph::StateSet;
use crate::model::{Edge, Machine, State};
use crate::tokens::{relocate, spelling};

pub fn impls(cx: &Context) -> TokenStream {
    let mut impls = vec![cx.slots.definition(cx), output(cx)];
    for state in cx.states.iter().filter(|state| !state.declared.spoiled) {
        for (_, ty) in &state.declared.pop_values {
            impls.push(pop_with(cx, state, ty));
        }
    }
    let edges = cx.payload_edges();
    for &(state, edge, ty) in &edges {
        impls.push(goto_with(cx, state, edge, ty));
    }
    if !cx.is_spoiled() {
        impls.push(carried(cx, &edges));
    }
    quote!(#(#impls)*)
}

pub fn payload_type(cx: &Context) -> TokenStream {
    let args = &cx.args;
    if cx.slots.0.is_empty() { quote!(__sm::Infallible) } else { quote!(__Payload #args) }
}

pub fn output_type(cx: &Context) -> TokenStream {
    let args = &cx.args;
    if cx.options.output.is_some() { quote!(__Output #args) } else { quote!(()) }
}

/// Each slot's spelling and type.
pub struct Slots<'a>(Vec<(String, &'a Type)>);

impl<'a> Slots<'a> {
    pub fn of(machine: &'a Machine) -> Self {
        let mut slots = Self(Vec::new());
        for state in &machine.states {
            state.declared.pop_values.iter().for_each(|(_, ty)| slots.add(ty));
        }
        machine.payload_edges().into_iter().for_each(|(.., ty)| slots.add(ty));
        slots
    }

    fn add(&mut self, ty: &'a Type) {
        if self.number(ty) == self.0.len() {
            self.0.push((spelling(ty), ty));
        }
    }

    fn number(&self, ty: &Type) -> usize {
        let spelt = spelling(ty);
        self.0.iter().take_while(|(other, _)| *other != spelt).count()
    }

    /// A pattern or an expression for a payload that holds `__value`, of type `ty`.
    pub fn holding(&self, ty: &Type) -> TokenStream {
        let slot = format_ident!("Slot{}", self.number(ty));
        quote!(__Payload(__Slots::#slot(__value), __sm::PhantomData))
    }

    fn definition(&self, cx: &Context) -> TokenStream {
        if self.0.is_empty() {
            return TokenStream::new();
        }
        let slots: Vec<_> = (0..self.0.len()).map(|number| format_ident!("Slot{number}")).collect();
        let types = self.0.iter().map(|(_, ty)| ty);
        let wrapper = opaque(cx, quote!(__Payload), quote!(__Slots<#(#types),*>));
        quote! {
            #[derive(__sm::Clone, __sm::PartialEq, __sm::Eq)]
            enum __Slots<#(#slots),*> { #(#slots(#slots),)* }

            #wrapper
        }
    }
}

/// A struct that is as visible as the enum, however private `inner` is.
fn opaque(cx: &Context, name: TokenStream, inner: TokenStream) -> TokenStream {
    let Context { item_vis, params, args, bounds, .. } = cx;
    let machine = &cx.ty;
    // With the `for<..>`, a bound that does not hold switches the impl off, and is no error.
    let [clone, partial_eq, eq] = [quote!(Clone), quote!(PartialEq), quote!(Eq)]
        .map(|tr| cx.bounds_and(quote!(for<'__any> #inner: __sm::#tr)));
    quote! {
        #item_vis struct #name #params (#inner, __sm::PhantomData<fn() -> #machine>) #bounds;

        impl #params __sm::Clone for #name #args #clone {
            fn clone(&self) -> Self {
                Self(__sm::Clone::clone(&self.0), __sm::PhantomData)
            }
        }

        impl #params __sm::PartialEq for #name #args #partial_eq {
            fn eq(&self, __other: &Self) -> __sm::bool {
                __sm::equal(&self.0, &__other.0)
            }
        }

        impl #params __sm::Eq for #name #args #eq {}
    }
}

fn pop_with(cx: &Context, state: &State, ty: &Type) -> TokenStream {
    let (machine, args, payload) = (&cx.ty, &cx.args, cx.slots.holding(ty));
    let body = quote! {
        #[inline]
        fn pack(__value: #ty) -> __Payload #args {
            #payload
        }

        fn peek<'__r>(__payload: &'__r __Payload #args) -> __sm::Option<&'__r #ty> {
            match __payload {
                #payload => __sm::Some(__value),
                _ => __sm::None,
            }
        }
    };
    cx.implement(quote!(__sm::CanPopWith<#machine, #ty>), &state.ty, body)
}

fn goto_with(cx: &Context, state: &State, edge: &Edge, ty: &Type) -> TokenStream {
    let (machine, args, source) = (&cx.ty, &cx.args, &state.ty);
    let (target, variant) = (&cx.states[edge.to].ty, cx.variant(edge.to));
    let target_here = relocate(target, edge.declared.target.span());
    let payload = cx.slots.holding(ty);
    let body = quote! {
        type Edge = __sm::PhantomData<#machine>;

        #[inline]
        fn convert(__old: #machine, __payload: __sm::Option<__Payload #args>) -> #machine {
            match (<Self as __sm::State<#machine>>::from_enum(__old), __payload) {
                (__sm::Some(__old), __sm::Some(#payload)) => {
                    let __parts = (__old, __value);
                    #variant(<#target_here as __sm::BuiltFrom<(#source, #ty)>>::built_from(__parts))
                }
                _ => __sm::off_the_graph(),
            }
        }
    };
    let goto_with = cx.implement(quote!(__sm::CanGotoWith<#machine, #target>), source, body);
    quote!(#[diagnostic::do_not_recommend] #goto_with)
}

/// Which type `goto_with` takes. Where all the edges to a target agree, the impl holds for any
/// source, so that a helper which is generic over the source can pass that type.
fn carried(cx: &Context, edges: &[(&State, &Edge, &Type)]) -> TokenStream {
    let Context { args, bounds, .. } = cx;
    let mut impls = TokenStream::new();
    let mut done = StateSet::default();
    for &(state, edge, ty) in edges {
        let differs =
            |&(_, other, its): &(_, &Edge, _)| other.to == edge.to && spelling(its) != spelling(ty);
        let (params, source) = if done.contains(edge.to) {
            continue;
        } else if edges.iter().any(differs) {
            (cx.params.clone(), state.ty.clone())
        } else {
            done.insert(edge.to);
            (cx.params_and(quote!(__Source)), quote!(__Source))
        };
        let (machine, target, payload) = (&cx.ty, &cx.states[edge.to].ty, cx.slots.holding(ty));
        impls.extend(quote! {
            impl #params __sm::Carries<#source, #target, #ty> for #machine #bounds {
                #[inline]
                fn pack(__value: #ty) -> __Payload #args {
                    #payload
                }
            }
        });
    }
    impls
}

fn output(cx: &Context) -> TokenStream {
    let wrapped = output_type(cx);
    let (ty, definition, pack, unpack) = match &cx.options.output {
        Some(ty) => (
            quote!(#ty),
            opaque(cx, quote!(__Output), quote!(#ty)),
            quote!(__Output(__output, __sm::PhantomData)),
            quote!(__output.0),
        ),
        None => (quote!(()), TokenStream::new(), quote!(__output), quote!(__output)),
    };
    let body = quote! {
        #[inline]
        fn pack(__output: #ty) -> #wrapped { #pack }
        #[inline]
        fn unpack(__output: #wrapped) -> #ty { #unpack }
    };
    let quits_with = cx.implement(quote!(__sm::QuitsWith<#ty>), &cx.ty, body);
    quote!(#definition #quits_with)
}
