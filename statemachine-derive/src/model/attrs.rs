//! Which of the user's attributes go on the enum, which on the structs made of its variants, and
//! which on the id.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Meta, Path, Variant, parse_quote};

use super::data::{Data, Struct};
use super::serde::{EnumSerde, Items, SerdeTrait, VariantSerde, is_rkyvs};
use crate::deprecated::allow_deprecated;
use crate::errors::Errors;
use crate::handoff::Input;
use crate::parse::{Options, items_of};
use crate::tokens::last_segment;

/// The standard derives that a struct needs for the enum to have them.
const SHARED_DERIVES: &[&str] =
    &["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

#[derive(Default)]
pub struct EnumAttrs {
    /// The macros of `serde_with`, which rewrite fields, and so must stand above each derive.
    pub field_macros: Vec<Attribute>,
    /// The derives that stay on the enum. serde's may have gone to its twins.
    pub derives: Vec<Path>,
    /// The other attributes that stay on the enum.
    pub kept: Vec<TokenStream>,
    /// Lint levels and `doc(hidden)`, which cover the generated items too.
    pub lints: Vec<TokenStream>,
    pub on_id: Vec<TokenStream>,
    pub serde: EnumSerde,
    /// A derive that does nothing but make `#[serde(..)]` known, where none of serde's is left.
    pub accepts_serde: Option<Path>,
    deprecated: Option<Attribute>,
    /// It has a derive that we do not know, and which may have attributes of its own.
    pub has_foreign_derive: bool,
    /// Only the id's derive can be meant by `#[default]`.
    default_is_for_id: bool,
}

#[derive(Default)]
pub struct StateAttrs {
    pub docs: Vec<Attribute>,
    pub lints: Vec<TokenStream>,
    pub on_variant: Vec<TokenStream>,
    pub on_struct: Vec<TokenStream>,
    pub on_id: Vec<TokenStream>,
    /// The variant's own `#[deprecated]`, or else the enum's.
    pub deprecated: Option<Attribute>,
    pub serde: VariantSerde,
    /// The names of the struct's derives.
    pub derived: HashSet<String>,
    /// It is marked `#[default]`, for the enum's `derive(Default)`.
    pub is_default: bool,
    /// It is marked `#[default]`, for whichever derive.
    pub is_default_id: bool,
}

impl EnumAttrs {
    pub fn parse(input: &Input, options: &Options, errors: &mut Errors) -> Self {
        let mut sorted = Self::default();
        let mut serde_items = Items::default();
        for attr in &input.attrs {
            match last_segment(attr.path()).as_str() {
                "derive" => sorted.derives.extend(items_of::<Path>(attr, errors)),
                "machine" => {
                    errors.over(attr, "`#[machine]` is given twice", "put all the options in one")
                }
                "state" => errors.over(attr, "`#[state]` is on the enum", "move it to a variant"),
                "serde" => serde_items.0.extend(items_of::<Meta>(attr, errors)),
                _ if is_field_macro(attr) => sorted.field_macros.push(attr.clone()),
                name => {
                    if name == "deprecated" {
                        sorted.deprecated = Some(attr.clone());
                    }
                    if name == "deprecated" || name == "non_exhaustive" {
                        sorted.on_id.push(attr.to_token_stream());
                    }
                    sorted.lints.extend(lint(attr));
                    sorted.kept.push(lint(attr).unwrap_or_else(|| attr.to_token_stream()));
                }
            }
        }
        let allow = allow_deprecated(&input.attrs, &input.variants);
        sorted.lints.extend(allow.clone());
        sorted.kept.extend(allow);

        let has_default =
            |derives: &[Path]| derives.iter().any(|path| last_segment(path) == "Default");
        sorted.has_foreign_derive = !sorted.derives.iter().all(is_known);
        sorted.default_is_for_id =
            has_default(&options.id.derives) && !has_default(&sorted.derives);
        sorted.sort_serde(serde_items, input, options, errors);
        sorted
    }

    fn sort_serde(&mut self, items: Items, input: &Input, options: &Options, errors: &mut Errors) {
        let serde = EnumSerde::new(items, &self.derives, input, options, errors);
        let mut derives = self.derives.iter().chain(&options.id.derives);
        if derives.any(|derive| SerdeTrait::of(derive).is_some()) {
            let krate = options.krate();
            self.accepts_serde = Some(parse_quote!(#krate::__private::AcceptSerde));
        }
        self.derives
            .retain(|derive| SerdeTrait::of(derive).and_then(|side| serde.twin(side)).is_none());
        self.derives.extend(self.accepts_serde.clone());
        self.kept.push(serde.items.to_token_stream());
        self.serde = serde;
    }

    /// Whether `attr` names a derive that we do not know.
    pub fn derives_foreign(attr: &Attribute) -> bool {
        attr.path().is_ident("derive")
            && !items_of::<Path>(attr, &mut Errors::default()).iter().all(is_known)
    }
}

/// What a variant says of its struct.
#[derive(Default)]
struct ForStruct {
    field_macros: Vec<Attribute>,
    derives: Vec<Path>,
    serde: Items,
}

impl StateAttrs {
    pub fn sort(variant: &Variant, data: &Data, on_enum: &EnumAttrs, errors: &mut Errors) -> Self {
        let mut sorted = Self { deprecated: on_enum.deprecated.clone(), ..Self::default() };
        let mut own = ForStruct::default();
        let is_generated = matches!(data, Data::Struct(_));
        let holds_own_type =
            |lack| format!("`{}` holds your own type, so it has {lack}", variant.ident);
        for attr in &variant.attrs {
            let tokens = attr.to_token_stream();
            match last_segment(attr.path()).as_str() {
                "doc" if lint(attr).is_none() => sorted.docs.push(attr.clone()),
                "cfg" => {}
                "default" => {
                    sorted.is_default_id = true;
                    sorted.is_default = is_generated && variant.fields.is_empty();
                    let is_taken = sorted.is_default
                        || on_enum.default_is_for_id && !on_enum.has_foreign_derive;
                    sorted.on_variant.extend((!is_taken).then_some(tokens));
                }
                "deprecated" => {
                    sorted.deprecated = Some(attr.clone());
                    sorted.on_variant.push(tokens.clone());
                    sorted.on_id.push(tokens);
                }
                "derive" if is_generated => own.derives.extend(items_of::<Path>(attr, errors)),
                "derive" => {
                    let help = "move the derive to that type's definition";
                    errors.over(attr, holds_own_type("no struct to derive for"), help);
                }
                "serde" => own.serde.0.extend(items_of::<Meta>(attr, errors)),
                "non_exhaustive" | "repr" | "must_use" if is_generated => {
                    sorted.on_struct.push(tokens)
                }
                _ if is_field_macro(attr) && is_generated => own.field_macros.push(attr.clone()),
                _ if is_field_macro(attr) => {
                    errors.over(attr, holds_own_type("no struct for this"), "move it to the enum");
                }
                _ => match lint(attr) {
                    Some(lint) => sorted.lints.push(lint),
                    // What stands under a variant's derive is for that derive.
                    None if own.derives.is_empty() => sorted.on_variant.push(tokens),
                    None => sorted.on_struct.push(tokens),
                },
            }
        }
        match data {
            Data::Struct(generated) => sorted.head_struct(own, variant, generated, on_enum, errors),
            Data::Own(_) => sorted.serde.items = own.serde,
        }
        sorted.on_variant.push(sorted.serde.items.to_token_stream());
        sorted
    }

    /// Puts first what the struct has from its variant and from the enum together.
    fn head_struct(
        &mut self,
        ForStruct { mut field_macros, mut derives, mut serde }: ForStruct,
        variant: &Variant,
        generated: &Struct,
        on_enum: &EnumAttrs,
        errors: &mut Errors,
    ) {
        derives.extend(on_enum.derives.iter().filter(|derive| is_shared(derive)).cloned());
        derives.extend(on_enum.serde.needed_by(&serde));
        derives.retain(|derive| {
            let owner = if is_rkyvs(derive) { "rkyv::" } else { "" };
            self.derived.insert(format!("{owner}{}", last_segment(derive)))
        });
        // The macro writes a bare timer's `PartialEq` itself.
        derives.retain(|derive| !generated.is_bare_timer || last_segment(derive) != "PartialEq");
        self.serde =
            VariantSerde::split(&mut serde, variant, generated, &derives, &on_enum.serde, errors);
        if derives.iter().all(|derive| SerdeTrait::of(derive).is_none()) {
            derives.extend(on_enum.accepts_serde.clone());
        }
        let derive = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));

        // A macro that ran twice would refuse the fields that it had already rewritten.
        let mut seen = HashSet::new();
        field_macros.extend(on_enum.field_macros.iter().cloned());
        field_macros.retain(|attr| {
            let name = last_segment(attr.path());
            name == "apply" || seen.insert(name)
        });
        let deprecated = &self.deprecated;
        self.on_struct.insert(0, quote!(#deprecated #(#field_macros)* #derive #serde));
    }
}

fn is_field_macro(attr: &Attribute) -> bool {
    let path = attr.path();
    ["serde_as", "skip_serializing_none"].contains(&last_segment(path).as_str())
        || path.segments.first().is_some_and(|first| first.ident == "serde_with")
}

fn is_known(derive: &Path) -> bool {
    SerdeTrait::of(derive).is_some() || is_shared(derive)
}

fn is_shared(derive: &Path) -> bool {
    let name = last_segment(derive);
    // A `#[serde_as]` above `#[machine]` has run, and left a derive for its fields' attributes.
    SHARED_DERIVES.contains(&name.as_str()) || name.contains("serde_as") || is_rkyvs(derive)
}

/// `attr` as it can be repeated on several items, if it sets a lint level or hides the docs.
fn lint(attr: &Attribute) -> Option<TokenStream> {
    let Meta::List(list) = &attr.meta else {
        return None;
    };
    let lints = &list.tokens;
    match list.path.get_ident()?.to_string().as_str() {
        "allow" | "warn" | "deny" | "forbid" => Some(attr.to_token_stream()),
        // Only one of the items would meet the expectation.
        "expect" => Some(quote!(#[allow(#lints)])),
        "doc" if lints.to_string() == "hidden" => Some(attr.to_token_stream()),
        _ => None,
    }
}
