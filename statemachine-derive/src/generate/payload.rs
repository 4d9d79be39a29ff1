//! The values that edges carry: popped values, `goto_with` payloads and the output.
//!
//! Popped values and payloads share one type, a tree of `Either`s with a leaf for each way that a
//! type is spelt. Two spellings of one type get two leaves, which is harmless.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Type;

use crate::plan::{Edge, Plan, Way, tuning};
use crate::tokens::{Fragment, relocate};

pub fn impls(plan: &Plan) -> TokenStream {
    let mut impls = output(plan);
    if !plan.steps.payloads.is_empty() {
        tree(plan, &plan.steps.payloads, ROOT, &mut impls);
    }
    for (index, edge) in plan.edges.iter().enumerate() {
        if let Edge { from: Some(from), way: Way::Enter(_, to), payload: Some(_), .. } = *edge {
            impls.extend(goto_with(plan, from, to, index));
        }
    }
    for &(edge, from_anywhere) in &plan.steps.carriers {
        impls.extend(carries(plan, edge, from_anywhere));
    }
    impls
}

pub fn payload_type(plan: &Plan) -> TokenStream {
    let args = &plan.args;
    if plan.steps.payloads.is_empty() { quote!(__sm::Infallible) } else { quote!(__Payload #args) }
}

pub fn output_type(plan: &Plan) -> TokenStream {
    let args = &plan.args;
    if plan.output.is_some() { quote!(__Output #args) } else { quote!(()) }
}

/// The children of node `n` are `2 * n` and `2 * n + 1`.
const ROOT: usize = 1;

/// The struct that holds the tree from `node` down, if it has one.
fn wrapper(node: usize, leaves: usize) -> Option<Ident> {
    match node {
        ROOT => Some(format_ident!("__Payload")),
        _ => (leaves > 1 && node.ilog2() % tuning::PAYLOAD_LEVELS == 0)
            .then(|| format_ident!("__Payload{node}")),
    }
}

/// The type of `node`. Its structs are added to `items`.
fn tree(plan: &Plan, types: &[Type], node: usize, items: &mut TokenStream) -> TokenStream {
    let inner = if let [ty] = types {
        quote!(#ty)
    } else {
        let (left, right) = types.split_at(types.len() / 2);
        let left = tree(plan, left, 2 * node, items);
        let right = tree(plan, right, 2 * node + 1, items);
        quote!(__sm::Either<#left, #right>)
    };
    let Some(name) = wrapper(node, types.len()) else { return inner };
    items.extend(opaque(plan, quote!(#name), inner));
    let args = &plan.args;
    quote!(#name #args)
}

/// A pattern or an expression for the payload of `edge`, which holds `__value`.
pub fn holding(plan: &Plan, edge: usize) -> TokenStream {
    fn leaf(number: usize, of: usize, node: usize) -> TokenStream {
        let either = |side, inner| quote!(__sm::Either::#side(#inner));
        let inner = match of / 2 {
            0 => quote!(__value),
            half if number < half => either(quote!(Left), leaf(number, half, 2 * node)),
            half => either(quote!(Right), leaf(number - half, of - half, 2 * node + 1)),
        };
        match wrapper(node, of) {
            Some(name) => quote!(#name(#inner, __sm::PhantomData)),
            None => inner,
        }
    }

    leaf(plan.steps.payload_of[edge], plan.steps.payloads.len(), ROOT)
}

/// A struct that is as visible as the enum, however private `inner` is.
fn opaque(plan: &Plan, name: TokenStream, inner: TokenStream) -> TokenStream {
    let Plan { item_vis, params, args, bounds, .. } = plan;
    let machine = &plan.ty;
    // With the `for<..>`, a bound that does not hold switches the impl off, and is no error.
    let [clone, partial_eq, eq] = [quote!(Clone), quote!(PartialEq), quote!(Eq)]
        .map(|tr| plan.bounds_and(quote!(for<'__any> #inner: __sm::#tr)));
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

pub fn pop_with(plan: &Plan, source: &Fragment, edge: usize) -> TokenStream {
    let (machine, args, payload) = (&plan.ty, &plan.args, holding(plan, edge));
    let (ty, index) = (&plan.edges[edge].payload, edge as u32);
    let body = quote! {
        const EDGE: __sm::u32 = #index;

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
    plan.implement(quote!(__sm::CanPopWith<#machine, #ty>), source, body)
}

fn goto_with(plan: &Plan, from: usize, to: usize, edge: usize) -> TokenStream {
    let (machine, args, source) = (&plan.ty, &plan.args, &plan.states[from].ty);
    let (target, variant) = (&plan.states[to].ty, plan.variant(to));
    let target_here = relocate(target, plan.edges[edge].span);
    let (ty, payload) = (&plan.edges[edge].payload, holding(plan, edge));
    let body = quote! {
        type Proof = __sm::PhantomData<#machine>;

        #[inline]
        fn convert(__old: #machine, __payload: __sm::Option<__Payload #args>) -> #machine {
            match (<Self as __sm::Held<#machine>>::from_enum(__old), __payload) {
                (__sm::Some(__old), __sm::Some(#payload)) => {
                    let __parts = (__old, __value);
                    #variant(<#target_here as __sm::BuiltFrom<(#source, #ty)>>::built_from(__parts))
                }
                _ => __sm::off_the_graph(),
            }
        }
    };
    let goto_with = plan.implement(quote!(__sm::CanGotoWith<#machine, #target>), source, body);
    quote!(#[diagnostic::do_not_recommend] #goto_with)
}

/// Which type `goto_with` takes.
fn carries(plan: &Plan, index: usize, from_anywhere: bool) -> Option<TokenStream> {
    let Plan { ty: machine, args, bounds, .. } = plan;
    let Edge { from, way: Way::Enter(_, to), payload: ty, .. } = &plan.edges[index] else {
        return None;
    };
    let (params, source) = match from.filter(|_| !from_anywhere) {
        Some(from) => (plan.params.to_token_stream(), plan.states[from].ty.to_token_stream()),
        None => (plan.params_and(quote!(__Source)), quote!(__Source)),
    };
    let (target, payload) = (&plan.states[*to].ty, holding(plan, index));
    Some(quote! {
        impl #params __sm::Carries<#source, #target, #ty> for #machine #bounds {
            #[inline]
            fn pack(__value: #ty) -> __Payload #args {
                #payload
            }
        }
    })
}

fn output(plan: &Plan) -> TokenStream {
    let wrapped = output_type(plan);
    let (ty, definition, pack, unpack) = match &plan.output {
        Some(ty) => (
            quote!(#ty),
            opaque(plan, quote!(__Output), quote!(#ty)),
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
    let quits_with = plan.implement(quote!(__sm::QuitsWith<#ty>), &plan.ty, body);
    quote!(#definition #quits_with)
}
