//! How the library gets a state out of the enum. Its `held` module says why there are two ways.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::plan::Plan;

pub fn impls(plan: &Plan) -> TokenStream {
    if plan.generics.params.is_empty() {
        let each = plan.match_each(quote!((__state) => __state));
        let body = quote! {
            #[inline]
            fn as_any(&self) -> &dyn __sm::Any { match self #each }
            #[inline]
            fn as_any_mut(&mut self) -> &mut dyn __sm::Any { match self #each }
        };
        return plan.implement(quote!(__sm::Concrete), &plan.ty, body);
    }
    let mut impls = held(plan, &quote!(__sm::Nowhere), None);
    for (index, state) in plan.states.iter().enumerate() {
        impls.extend(held(plan, &state.ty, Some(index)));
    }
    impls
}

/// For a generic enum: `ty` is the type of `state`, or else of none.
pub fn held(plan: &Plan, ty: &dyn ToTokens, state: Option<usize>) -> TokenStream {
    let (machine, variant) = (&plan.ty, state.map(|state| plan.variant(state)).into_iter());
    let project = quote!(match __state { #(#variant(__it) => __sm::Some(__it),)* _ => __sm::None });
    let body = quote! {
        #[inline]
        fn from_enum(__state: #machine) -> __sm::Option<Self> { #project }
        #[inline]
        fn from_enum_ref<'__r>(__state: &'__r #machine) -> __sm::Option<&'__r Self> { #project }
        #[inline]
        fn from_enum_mut<'__r>(__state: &'__r mut #machine) -> __sm::Option<&'__r mut Self> {
            #project
        }
    };
    plan.implement(quote!(__sm::Held<#machine>), ty, body)
}
