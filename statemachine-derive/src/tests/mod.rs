//! Tests of the whole pipeline that rustc need not take part in. Those that it must are in the
//! workspace's `tests`.

mod expansion;
mod limits;
mod mutation;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{Item, LitStr};

/// The errors that `#[machine(options)] item` gives. Whatever else it gives must be valid syntax.
fn errors_of(options: TokenStream, item: TokenStream) -> Vec<(String, Span)> {
    errors_among(expansion_of(options, item))
}

fn errors_among(items: Vec<Item>) -> Vec<(String, Span)> {
    let error = |item| match item {
        Item::Macro(error) => {
            // An error that the library may drop stands within one of its macros.
            let error = error.mac.parse_body::<syn::ItemMacro>().unwrap_or(error);
            let message: LitStr = error.mac.parse_body().unwrap();
            Some((message.value(), message.span()))
        }
        _ => None,
    };
    items.into_iter().filter_map(error).collect()
}

fn expansion_of(options: TokenStream, item: TokenStream) -> Vec<Item> {
    expansion_for(options, item, true)
}

fn expansion_for(options: TokenStream, item: TokenStream, has_serde: bool) -> Vec<Item> {
    let mut items = parse(crate::handoff::send(options, item));
    if let [Item::Enum(annotated), ..] = &mut items[..] {
        // rustc does not show a derive the attribute that invokes it.
        annotated.attrs.remove(0);
        items = parse(crate::expand(annotated.to_token_stream(), has_serde).unwrap());
    }
    items
}

fn parse(code: TokenStream) -> Vec<Item> {
    syn::parse2::<syn::File>(code).unwrap().items
}

#[test]
fn saving_names_the_cargo_feature_that_it_needs() {
    for (options, item) in [
        ("", "#[derive(Deserialize)] enum Screen { #[state(initial)] #[serde(other)] Menu }"),
        ("derive(Serialize, Deserialize)", "enum Screen { #[state(initial)] Menu }"),
    ] {
        let errors =
            errors_among(expansion_for(options.parse().unwrap(), item.parse().unwrap(), false));
        assert_eq!(errors.len(), 1);
        assert!(errors[0].0.contains("cargo feature `serde`"));
    }
}

#[test]
fn an_option_names_the_cargo_feature_that_it_needs() {
    let item = "enum Screen { #[state(initial)] Menu }";
    let errors = errors_of("unbounded".parse().unwrap(), item.parse().unwrap());
    assert_eq!(errors.len(), 1);
    assert!(errors[0].0.contains("cargo feature `alloc`"));
}

#[test]
fn an_added_timer_field_cannot_have_a_lifetime_of_the_enum() {
    let options = "update(dt: Tick<'a>), clock = update.dt";
    let item = "enum Gun<'a> { #[state(initial, timed, goto(Aim))] Idle, Aim { at: &'a Foe } }";
    let errors = errors_of(options.parse().unwrap(), item.parse().unwrap());
    assert_eq!(errors.len(), 1);
    assert!(errors[0].0.contains("declare it: `Idle { elapsed: Tick<'a> }`"));
}
