//! Finds a variant's `#[state]` attributes, and those that were meant as one.

use syn::{Attribute, Meta, Variant, parse_quote};

use super::attrs::EnumAttrs;
use crate::errors::Errors;
use crate::parse::{Declared, Options, STATE_WORDS};
use crate::suggest;
use crate::tokens::{identifiers, last_segment, spelling};

/// Reads the `#[state]` attributes of `variant`, and takes them off it.
pub fn take(
    variant: &mut Variant,
    on_enum: &EnumAttrs,
    options: &Options,
    errors: &mut Errors,
) -> Declared {
    let mut declarations = Vec::new();
    let mut may_be_foreign = on_enum.has_foreign_derive;
    // The second bare word on a variant is the same mistake as the first.
    let (mut reported, mut repeats) = (false, Errors::default());
    variant.attrs.retain(|attr| {
        may_be_foreign |= EnumAttrs::derives_foreign(attr);
        let meant = if last_segment(attr.path()) == "state" {
            Some(attr.meta.clone())
        } else if may_be_foreign {
            None
        } else {
            let meant = repair(attr, if reported { &mut repeats } else { errors });
            reported |= meant.is_some();
            meant
        };
        let stays = meant.is_none();
        declarations.extend(meant);
        stays
    });
    Declared::parse(&declarations, options, errors)
}

/// What `attr` was meant to say, if it is a slip. No derive can claim it.
fn repair(attr: &Attribute, errors: &mut Errors) -> Option<Meta> {
    let (name, meta) = (attr.path().get_ident()?.to_string(), &attr.meta);
    let problem = format!("unknown attribute `{name}`");
    if STATE_WORDS.contains(&name.as_str()) {
        let written = if matches!(meta, Meta::Path(_)) { spelling(meta) } else { name + "(..)" };
        errors.over(attr.path(), problem, format!("write `#[state({written})]`"));
        return Some(parse_quote!(state(#meta)));
    }
    let first = identifiers(meta).into_iter().nth(1);
    let holds_edges = name != "cfg"
        && first.is_some_and(|first| ["initial", "goto", "push"].iter().any(|word| first == word));
    (holds_edges || suggest::closest(&name, &["state"]).is_some()).then(|| {
        errors.over(attr.path(), problem, "did you mean `state`?");
        meta.clone()
    })
}
