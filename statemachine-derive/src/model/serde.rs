//! Keeps serde's attributes meaning what they would on a plain enum, although each variant's
//! fields have moved into a struct.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Generics, LitStr, Meta, Path, Token, WherePredicate};

use super::data::Struct;
use super::generics;
use crate::tokens::{last_segment, map_tokens, mentioned_names};

/// Those that are about the variant itself. The rest are about its fields.
const VARIANT_ITEMS: &[&str] = &[
    "rename",
    "alias",
    "skip",
    "skip_serializing",
    "skip_deserializing",
    "with",
    "serialize_with",
    "deserialize_with",
    "bound",
    "borrow",
    "other",
    "untagged",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SerdeTrait {
    Serialize,
    Deserialize,
}

impl SerdeTrait {
    pub fn of(derive: &Path) -> Option<Self> {
        match last_segment(derive).as_str() {
            "Serialize" => Some(Self::Serialize),
            "Deserialize" => Some(Self::Deserialize),
            _ => None,
        }
    }

    /// Whether a variant with these attributes does without its struct's impl.
    pub(super) fn is_skipped_by(self, items: &[Meta]) -> bool {
        let skips = match self {
            Self::Serialize => ["skip", "with", "skip_serializing", "serialize_with"],
            Self::Deserialize => ["skip", "with", "skip_deserializing", "deserialize_with"],
        };
        items.iter().any(|item| skips.contains(&key(item).as_str()))
    }
}

pub struct Split {
    pub on_variant: TokenStream,
    pub on_struct: TokenStream,
}

/// Shares out a variant's `items`, and adds those of the enum that concern its struct.
pub fn split(
    items: Vec<Meta>,
    on_enum: &[Meta],
    enum_derives: &[Path],
    struct_derives: &[Path],
    generated: &Struct,
) -> Split {
    let uses_serde =
        |derives: &[Path]| derives.iter().any(|derive| SerdeTrait::of(derive).is_some());
    let enum_uses_serde = uses_serde(enum_derives);
    let (mut on_variant, mut on_struct): (Vec<Meta>, Vec<Meta>) = items
        .into_iter()
        .partition(|item| enum_uses_serde && VARIANT_ITEMS.contains(&key(item).as_str()));

    for item in on_variant.iter().chain(on_enum) {
        let inherited = match key(item).as_str() {
            "deny_unknown_fields" | "crate" => Some(item.clone()),
            "rename_all_fields" => Some(with_key(item, "rename_all")),
            "bound" => bounds_within(item, &generated.generics),
            _ => None,
        };
        let is_new = |new: &Meta| on_struct.iter().all(|own| key(own) != key(new));
        on_struct.extend(inherited.filter(is_new));
    }
    if !uses_serde(struct_derives) && enum_uses_serde {
        on_struct.clear();
    }
    if !generated.generics.params.is_empty() && on_variant.iter().all(|item| key(item) != "bound") {
        let bound = bound_on_struct(generated, on_enum, enum_derives, &on_variant);
        on_variant.extend(bound);
    }
    Split { on_variant: attribute(&on_variant), on_struct: attribute(&on_struct) }
}

/// serde would bound the struct's parameters, unaware of what its fields skip, default or borrow.
/// All that the enum needs is the struct's own impl.
fn bound_on_struct(
    generated: &Struct,
    on_enum: &[Meta],
    enum_derives: &[Path],
    on_variant: &[Meta],
) -> Option<Meta> {
    let renamed = on_enum.iter().find(|item| key(item) == "crate");
    let renamed = renamed.and_then(|item| {
        syn::parse2::<LitStr>(item.require_name_value().ok()?.value.to_token_stream()).ok()
    });
    let serde = renamed.map_or("::serde".to_owned(), |path| path.value());
    let (name, arguments) = (&generated.name, generated.generics.split_for_impl().1);
    let ty = quote!(#name #arguments);

    let mut bounds = Vec::new();
    for serde_trait in enum_derives.iter().filter_map(SerdeTrait::of) {
        let (side, bound) = match serde_trait {
            _ if serde_trait.is_skipped_by(on_variant) => continue,
            SerdeTrait::Serialize => (quote!(serialize), format!("{ty}: {serde}::Serialize")),
            SerdeTrait::Deserialize => {
                (quote!(deserialize), format!("{ty}: {serde}::Deserialize<'de>"))
            }
        };
        bounds.push(quote!(#side = #bound));
    }
    (!bounds.is_empty()).then(|| syn::parse_quote!(bound(#(#bounds),*)))
}

fn attribute(items: &[Meta]) -> TokenStream {
    if items.is_empty() { TokenStream::new() } else { quote!(#[serde(#(#items),*)]) }
}

fn key(item: &Meta) -> String {
    last_segment(item.path())
}

fn with_key(item: &Meta, key: &str) -> Meta {
    let mut item = item.clone();
    let path = Ident::new(key, item.path().span()).into();
    match &mut item {
        Meta::Path(old) => *old = path,
        Meta::List(list) => list.path = path,
        Meta::NameValue(pair) => pair.path = path,
    }
    item
}

/// `bound = ".."` or `bound(serialize = "..")`, with only the predicates on the struct's
/// parameters.
fn bounds_within(item: &Meta, struct_generics: &Generics) -> Option<Meta> {
    let params: HashSet<String> = struct_generics.params.iter().map(generics::name).collect();
    let narrow = |text: LitStr| {
        let predicates =
            text.parse_with(Punctuated::<WherePredicate, Token![,]>::parse_terminated)?;
        let kept =
            predicates.iter().filter(|predicate| !mentioned_names(predicate).is_disjoint(&params));
        Ok(LitStr::new(&quote!(#(#kept),*).to_string(), text.span()).into_token_stream())
    };
    let narrowed = map_tokens(item.to_token_stream(), &|token: TokenTree| {
        syn::parse2(token.to_token_stream()).and_then(narrow).unwrap_or_else(|_| token.into())
    });
    syn::parse2(narrowed).ok()
}
