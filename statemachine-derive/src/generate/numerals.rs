//! Numbers as types, so that one impl can serve all states but some.

use proc_macro2::TokenStream;
use quote::quote;

use crate::plan::{Edge, Plan, Way};

/// One of the first `count` numbers, in binary: 2 is `[[(); 0]; 1]`.
pub fn numeral(number: usize, count: usize) -> TokenStream {
    let mut numeral = quote!(());
    for bit in 0..=count.ilog2() {
        numeral =
            if number >> bit & 1 == 1 { quote!([#numeral; 1]) } else { quote!([#numeral; 0]) };
    }
    numeral
}

/// In the user's crate, where rustc can be sure that no numeral differs from itself.
pub fn traits(plan: &Plan) -> TokenStream {
    let is_shared = |edge: &Edge| matches!(edge, Edge { from: None, way: Way::Enter(..), .. });
    if !plan.lends() && !plan.edges.iter().any(is_shared) {
        return TokenStream::new();
    }
    quote! {
        trait __Differs<__B> {}
        impl<__A, __B> __Differs<[__B; 1]> for [__A; 0] {}
        impl<__A, __B> __Differs<[__B; 0]> for [__A; 1] {}
        impl<__A: __Differs<__B>, __B, const __N: __sm::usize> __Differs<[__B; __N]> for [__A; __N] {}
    }
}
