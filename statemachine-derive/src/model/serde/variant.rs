//! Shares out a variant's `#[serde(..)]` between the variant and its struct.

use std::collections::HashSet;

use syn::{Generics, Path, Variant, WherePredicate, parse_quote};

use super::items::{Items, join};
use super::{ADD_FEATURE, EnumSerde, SerdeTrait, tag};
use crate::errors::Errors;
use crate::model::data::Struct;
use crate::model::generics;
use crate::tokens::{mentioned_names, unraw};

/// The attributes that are about the variant itself. The rest are about its fields.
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

#[derive(Default)]
pub struct VariantSerde {
    pub items: Items,
    /// It has `other`, which serde takes only on a unit variant. The twin gets one for it.
    pub is_other: bool,
    /// Its struct has a `default` for all fields, or is `transparent`.
    pub rules_out_defaults: bool,
}

impl VariantSerde {
    /// Takes the variant's share of `items`, and leaves all that its struct needs there.
    pub fn split(
        items: &mut Items,
        variant: &Variant,
        generated: &Struct,
        struct_derives: &[Path],
        on_enum: &EnumSerde,
        errors: &mut Errors,
    ) -> Self {
        let struct_uses_serde = struct_derives.iter().any(|path| SerdeTrait::of(path).is_some());
        let enum_uses_serde = !on_enum.derives.is_empty();
        let mut own = Self::default();
        if enum_uses_serde || !struct_uses_serde {
            own.items = items.take(VARIANT_ITEMS);
        }
        if struct_uses_serde {
            own.rules_out_defaults = items.has(&["default", "transparent"]);
            own.hand_down(items, generated, on_enum);
            tag::check(variant, &own.items, items, on_enum, errors);
        }
        if variant.fields.is_empty() {
            own.take_other(on_enum, errors);
        }
        if !generated.generics.params.is_empty() {
            own.ask_for_struct(generated, on_enum);
        }
        own
    }

    fn hand_down(&self, on_struct: &mut Items, generated: &Struct, on_enum: &EnumSerde) {
        on_struct.inherit(on_enum.items.only(&["deny_unknown_fields", "crate"]));
        on_struct.fill("rename_all", &|side| on_enum.items.value("rename_all_fields", side));
        on_struct.add_bounds(&|side| {
            let predicates = join(self.items.bound(side), on_enum.items.bound(side))?;
            Some(within(predicates, &generated.generics))
        });
        // RON can write a struct's name, and would read these back as values of its own.
        let name = unraw(&generated.name);
        if ["None", "Some", "NaN"].contains(&name.as_str()) {
            let name = format!("{name}State");
            on_struct.fill("rename", &|_| Some(parse_quote!(#name)));
        }
    }

    fn take_other(&mut self, on_enum: &EnumSerde, errors: &mut Errors) {
        if on_enum.twin(SerdeTrait::Deserialize).is_some() {
            self.is_other = self.items.take(&["other"]).has(&["other"]);
        } else if on_enum.of_variants(SerdeTrait::Deserialize).is_none() {
            self.items.take(&["other"]);
        } else if on_enum.is_plain {
            let (problem, help) = if on_enum.has_feature {
                ("`other` on a state does not work under `plain_serde`", "remove one of the two")
            } else {
                ("`other` on a state needs the cargo feature `serde`", ADD_FEATURE)
            };
            for item in self.items.take(&["other"]).0 {
                errors.over(item, problem, help);
            }
        }
    }

    /// serde would bound the struct's parameters, unaware of what its fields skip, default or
    /// borrow. All that the enum needs is the struct's own impl.
    fn ask_for_struct(&mut self, generated: &Struct, on_enum: &EnumSerde) {
        let renamed = on_enum.items.value("crate", SerdeTrait::Serialize);
        let serde: Path =
            renamed.and_then(|path| path.parse().ok()).unwrap_or(parse_quote!(::serde));
        let (name, arguments) = (&generated.name, generated.generics.split_for_impl().1);
        let needed = on_enum.needed_by(&self.items);
        self.items.add_bounds(&|side| {
            side.among(&needed)?;
            Some(vec![match side {
                SerdeTrait::Serialize => parse_quote!(#name #arguments: #serde::Serialize),
                SerdeTrait::Deserialize => parse_quote!(#name #arguments: #serde::Deserialize<'de>),
            }])
        });
    }
}

/// Only the predicates on a struct's parameters.
fn within(mut predicates: Vec<WherePredicate>, struct_generics: &Generics) -> Vec<WherePredicate> {
    let params: HashSet<String> = struct_generics.params.iter().map(generics::name).collect();
    predicates.retain(|predicate| !mentioned_names(predicate).is_disjoint(&params));
    predicates
}
