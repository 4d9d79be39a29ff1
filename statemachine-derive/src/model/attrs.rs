//! Which of the user's attributes go on the enum, and which on the structs made of its variants.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, Token, Variant};

use super::data::Data;
use super::serde::{self, SerdeTrait};
use crate::errors::Errors;
use crate::handoff::Input;
use crate::suggest;
use crate::tokens::last_segment;

/// The standard derives that a struct needs for the enum to have them.
const SHARED_DERIVES: &[&str] =
    &["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

#[derive(Default)]
pub struct EnumAttrs {
    /// Those that stay on the enum, but for its derives.
    pub kept: Vec<TokenStream>,
    pub derives: Vec<Path>,
    /// Lint levels, which cover the generated items too.
    pub lints: Vec<TokenStream>,
    pub serde: Vec<Meta>,
}

#[derive(Default)]
pub struct StateAttrs {
    /// The `#[state]` attributes.
    pub declarations: Vec<Attribute>,
    pub docs: Vec<Attribute>,
    pub lints: Vec<TokenStream>,
    pub on_variant: Vec<TokenStream>,
    pub on_struct: Vec<TokenStream>,
    /// The names of the struct's derives.
    pub derived: HashSet<String>,
    /// It is marked `#[default]`, for the enum's `derive(Default)`.
    pub is_default: bool,
}

impl EnumAttrs {
    pub fn parse(input: &Input, errors: &mut Errors) -> Self {
        let mut sorted = Self::default();
        let is_deprecated =
            |attrs: &[Attribute]| attrs.iter().any(|attr| attr.path().is_ident("deprecated"));
        if is_deprecated(&input.attrs)
            || input.variants.iter().any(|variant| is_deprecated(&variant.attrs))
        {
            sorted.lints.push(quote!(#[allow(deprecated)]));
        }
        for attr in &input.attrs {
            match last_segment(attr.path()).as_str() {
                "derive" => sorted.derives.extend(list::<Path>(attr, errors)),
                "machine" => {
                    errors.over(attr, "`#[machine]` is given twice", "put all the options in one")
                }
                "state" => errors.over(attr, "`#[state]` is on the enum", "move it to a variant"),
                name => {
                    if name == "serde" {
                        // serde reports what is wrong with its own attributes.
                        sorted.serde.extend(list::<Meta>(attr, &mut Errors::default()));
                    }
                    sorted.lints.extend(lint(attr));
                    sorted.kept.push(lint(attr).unwrap_or_else(|| attr.to_token_stream()));
                }
            }
        }
        sorted
    }

    /// Whether a variant's attribute is a typo, and cannot belong to some derive that we do not
    /// know.
    fn is_slip_for_state(&self, name: &str, variant_derives: &[Path]) -> bool {
        let is_known = |derive: &Path| SerdeTrait::of(derive).is_some() || is_shared(derive);
        suggest::closest(name, &["state"]).is_some()
            && self.derives.iter().all(is_known)
            && variant_derives.iter().all(is_known)
    }
}

impl StateAttrs {
    pub fn sort(variant: &Variant, data: &Data, on_enum: &EnumAttrs, errors: &mut Errors) -> Self {
        let mut sorted = Self::default();
        let mut derives: Vec<Path> = Vec::new();
        let mut serde_items = Vec::new();
        let is_generated = matches!(data, Data::Struct(_));
        for attr in &variant.attrs {
            match last_segment(attr.path()).as_str() {
                "state" => sorted.declarations.push(attr.clone()),
                name if on_enum.is_slip_for_state(name, &derives) => {
                    errors.over(
                        attr.path(),
                        format!("unknown attribute `{name}`"),
                        "did you mean `state`?",
                    );
                    sorted.declarations.push(attr.clone());
                }
                "doc" => sorted.docs.push(attr.clone()),
                "cfg" => {}
                "default" if is_generated && variant.fields.is_empty() => sorted.is_default = true,
                "derive" if is_generated => derives.extend(list::<Path>(attr, errors)),
                "derive" => {
                    let problem = format!(
                        "`{}` holds your own type, so it has no struct to derive for",
                        variant.ident
                    );
                    errors.over(attr, problem, "move the derive to that type's definition");
                }
                "serde" if is_generated => serde_items.extend(list::<Meta>(attr, errors)),
                "non_exhaustive" | "repr" | "must_use" if is_generated => {
                    sorted.on_struct.push(attr.to_token_stream())
                }
                _ => match lint(attr) {
                    Some(lint) => sorted.lints.push(lint),
                    // What stands under a variant's derive is for that derive.
                    None if derives.is_empty() => sorted.on_variant.push(attr.to_token_stream()),
                    None => sorted.on_struct.push(attr.to_token_stream()),
                },
            }
        }
        if let Data::Struct(generated) = data {
            let shared = on_enum.derives.iter().filter(|derive| match SerdeTrait::of(derive) {
                Some(serde_trait) => !serde_trait.is_skipped_by(&serde_items),
                None => is_shared(derive),
            });
            derives.extend(shared.cloned());
            derives.retain(|derive| sorted.derived.insert(last_segment(derive)));

            let serde =
                serde::split(serde_items, &on_enum.serde, &on_enum.derives, &derives, generated);
            sorted.on_variant.push(serde.on_variant);
            let derive = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
            let serde = serde.on_struct;
            sorted.on_struct.insert(0, quote!(#derive #serde));
        }
        sorted
    }
}

fn is_shared(derive: &Path) -> bool {
    SHARED_DERIVES.contains(&last_segment(derive).as_str())
}

fn list<T: syn::parse::Parse>(attr: &Attribute, errors: &mut Errors) -> Punctuated<T, Token![,]> {
    let items = attr.parse_args_with(Punctuated::<T, Token![,]>::parse_terminated);
    items.map_err(|error| errors.push(error)).unwrap_or_default()
}

/// `attr` as it can be repeated on several items, if it sets a lint level.
fn lint(attr: &Attribute) -> Option<TokenStream> {
    let Meta::List(list) = &attr.meta else {
        return None;
    };
    let lints = &list.tokens;
    match list.path.get_ident()?.to_string().as_str() {
        "allow" | "warn" | "deny" | "forbid" => Some(attr.to_token_stream()),
        // Only one of the items would meet the expectation.
        "expect" => Some(quote!(#[allow(#lints)])),
        _ => None,
    }
}
