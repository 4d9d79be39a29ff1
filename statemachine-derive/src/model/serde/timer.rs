//! Lets a state load from a save that was made before it had a timer.

use proc_macro2::Ident;
use quote::format_ident;
use syn::{Field, parse_quote};

use super::{EnumSerde, Items, SerdeTrait};
use crate::model::data::{Data, is_primitive, path_of};
use crate::model::state::State;
use crate::tokens::{last_segment, unraw};

/// Puts `#[serde(default)]` on the timers' fields, whether given by the macro or declared.
pub fn default_timers(states: &mut [State], enum_name: &Ident, on_enum: &mut EnumSerde) {
    for state in states.iter_mut().filter(|state| state.keeps_time) {
        let Data::Struct(generated) = &mut state.data else { continue };
        let on_variant = &state.attrs.serde;
        // Without a tag, a state that needs fewer fields would take other states' saves.
        let is_untagged = on_enum.items.has(&["untagged"]) || on_variant.items.has(&["untagged"]);
        let keeps_its_own =
            on_variant.rules_out_defaults || is_untagged && !generated.is_bare_timer;
        if keeps_its_own || !state.attrs.derived.contains("Deserialize") {
            continue;
        }
        for field in &mut generated.fields {
            default_field(field, enum_name, on_enum);
        }
    }
}

fn default_field(field: &mut Field, enum_name: &Ident, on_enum: &mut EnumSerde) {
    let items = Items::within(&field.attrs);
    if items.has(&["default", "flatten"]) || items.skip(SerdeTrait::Deserialize) {
        return;
    }
    let is_option = path_of(&field.ty).is_some_and(|path| last_segment(path) == "Option");
    let default = match field.ident.as_ref().map(unraw).as_deref() {
        // `Time::ZERO` would repeat the error of a clock that counts in, say, `i32`.
        Some("elapsed") if is_primitive(&field.ty) => parse_quote!(#[serde(default)]),
        Some("elapsed") => {
            let name =
                on_enum.no_time.insert(format_ident!("__{}NoTime", unraw(enum_name))).to_string();
            parse_quote!(#[serde(default = #name)])
        }
        // serde takes a missing `Option` for `None` by itself, unless a function reads it.
        Some("duration") if is_option && items.bypass(SerdeTrait::Deserialize) => {
            parse_quote!(#[serde(default)])
        }
        _ => return,
    };
    field.attrs.push(default);
}
