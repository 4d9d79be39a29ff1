//! Writes the code. Each module writes one kind of item.
//!
//! The documented items stand beside the enum. Everything else goes in an anonymous `const`, where
//! `__sm` is the library's hidden module. Paths are absolute, since a state may be named `Ok` or
//! `None`, and calls are by path where a trait of the user's could take a method call for its own.
//! Lints are kept off by the tokens' spans, since the user may `forbid` what we would `allow`.

mod bevy;
mod built;
mod declared;
mod dispatch;
mod docs;
mod edges;
mod fallback;
mod forward;
mod fragments;
mod glue;
mod held;
mod hooks;
mod id;
mod manager;
mod numerals;
mod optional;
mod payload;
mod queries;
mod reading;
mod scope;
mod serde;
mod signature;
mod states;
mod stray;
mod table;
mod timers;
mod triggers;

use proc_macro2::TokenStream;
use quote::quote;

use crate::plan::Plan;

pub fn all(plan: &Plan) -> TokenStream {
    let (krate, allow, lints) = (&plan.krate, plan.allow_long_signatures(), &plan.attrs.lints);
    let items = [states::items(plan), id::item(plan), hooks::items(plan), manager::item(plan)];
    let unknown_items = fallback::unknown_items(plan);
    let imports = serde::imports(plan);
    let impls = [
        states::impls(plan),
        held::impls(plan),
        id::impls(plan),
        table::impls(plan),
        edges::impls(plan),
        fallback::impls(plan),
        payload::impls(plan),
        forward::traits(plan),
        stray::checks(plan),
        numerals::traits(plan),
        glue::impls(plan),
        optional::modes(plan).unwrap_or_default(),
        declared::impls(plan),
        timers::impls(plan).unwrap_or_default(),
        manager::impls(plan),
        serde::impls(plan),
        bevy::impls(plan).unwrap_or_default(),
    ];
    quote! {
        #(#items)*
        #unknown_items
        #imports

        #allow
        #(#lints)*
        const _: () = {
            use #krate::__private as __sm;

            #(#impls)*
        };
    }
}
