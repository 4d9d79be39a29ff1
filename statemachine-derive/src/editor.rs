//! Lets go-to-definition lead from a name in an attribute to its variant.
//!
//! rust-analyzer follows a token into `#[discard]`, which expands to nothing, and never into the
//! derive. So `#[machine]` itself uses each such token once, to name the state's id. It does so
//! under `cfg(miri)`, which rust-analyzer sets by default, so that rustc is spared the work.

use std::collections::HashMap;

use proc_macro2::{Ident, Punct, Spacing, TokenStream, TokenTree};
use quote::{TokenStreamExt, format_ident, quote};
use syn::{Attribute, DataEnum, Variant};

use crate::tokens::{identifiers, unraw};

pub fn references(prefix: &Ident, options: &TokenStream, data: &DataEnum) -> TokenStream {
    let id = format_ident!("{}Id", prefix, span = proc_macro2::Span::call_site());
    let mut conditions = HashMap::new();
    let mut mentions = identifiers(options.clone());
    for variant in &data.variants {
        conditions.insert(unraw(&variant.ident), condition(variant));
        for attr in variant.attrs.iter().filter(|attr| is_any_of(attr, &["state", "cfg_attr"])) {
            mentions.extend(arguments(attr));
        }
    }
    // That is an error, which the derive reports.
    if conditions.contains_key(&id.to_string()) {
        return quote!(
            const _: () = ();
        );
    }
    let mut references = TokenStream::new();
    for name in mentions {
        if let Some(Some(condition)) = conditions.get(&unraw(&name)) {
            references.append_all(condition);
            references.extend([TokenTree::from(name), Punct::new(',', Spacing::Alone).into()]);
        }
    }
    quote!(#[cfg(miri)] const _: &[#id] = { use #id::*; &[#references] };)
}

/// The `#[cfg]`s under which `variant` exists, unless a `cfg_attr` may add another.
fn condition(variant: &Variant) -> Option<Vec<&Attribute>> {
    let mut condition = Vec::new();
    for attr in &variant.attrs {
        if is_any_of(attr, &["cfg"]) {
            condition.push(attr);
        } else if is_any_of(attr, &["cfg_attr"]) && arguments(attr).iter().any(|name| name == "cfg")
        {
            return None;
        }
    }
    Some(condition)
}

fn arguments(attr: &Attribute) -> Vec<Ident> {
    attr.meta.require_list().map_or_else(|_| Vec::new(), |list| identifiers(list.tokens.clone()))
}

fn is_any_of(attr: &Attribute, names: &[&str]) -> bool {
    names.iter().any(|name| attr.path().is_ident(name))
}
