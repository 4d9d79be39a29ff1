//! Refuses a field that is stored under the name of the enum's `tag`.
//!
//! serde does so on a plain enum. It cannot see into a state's struct, and would write the key
//! twice, in a save that never loads.

use syn::Variant;

use super::{EnumSerde, Items, SerdeTrait};
use crate::errors::Errors;
use crate::tokens::unraw;

const SIDE: SerdeTrait = SerdeTrait::Serialize;

pub fn check(
    variant: &Variant,
    on_variant: &Items,
    on_struct: &Items,
    on_enum: &EnumSerde,
    errors: &mut Errors,
) {
    let Some(tag) = on_enum.items.value("tag", SIDE).map(|tag| tag.value()) else {
        return;
    };
    if on_enum.items.has(&["content", "into"])
        || on_variant.has(&["untagged"])
        || on_variant.bypass(SIDE)
    {
        return;
    }
    let case = on_struct.value("rename_all", SIDE).map_or_else(String::new, |case| case.value());
    for field in &variant.fields {
        let (Some(name), items) = (&field.ident, Items::within(&field.attrs)) else { continue };
        let renamed = items.value("rename", SIDE).map(|name| name.value());
        let stored = renamed.unwrap_or_else(|| in_case(&unraw(name), &case));
        if stored == tag && !items.skip(SIDE) && !items.has(&["flatten"]) {
            let problem =
                format!("the field `{name}` is stored as `{tag}`, which is the enum's tag");
            errors.at(
                name.span(),
                problem,
                "give it another name with `#[serde(rename = \"..\")]`",
            );
        }
    }
}

/// A field's name under `rename_all = case`.
fn in_case(name: &str, case: &str) -> String {
    let mut stored = String::new();
    for (position, word) in name.split('_').enumerate() {
        let mut letters = word.chars();
        match case {
            "camelCase" if position == 0 => {}
            "camelCase" | "PascalCase" => {
                stored.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            }
            _ if position == 0 => {}
            "kebab-case" | "SCREAMING-KEBAB-CASE" => stored.push('-'),
            _ => stored.push('_'),
        }
        stored.extend(letters);
    }
    if case == "UPPERCASE" || case.starts_with("SCREAMING") {
        stored.make_ascii_uppercase();
    }
    stored
}
