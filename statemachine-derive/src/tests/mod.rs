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
    let error = |item| match item {
        Item::Macro(error) => {
            let message: LitStr = error.mac.parse_body().unwrap();
            Some((message.value(), message.span()))
        }
        _ => None,
    };
    expansion_of(options, item).into_iter().filter_map(error).collect()
}

fn expansion_of(options: TokenStream, item: TokenStream) -> Vec<Item> {
    let mut items = parse(crate::handoff::send(options, item));
    if let [Item::Enum(annotated), ..] = &mut items[..] {
        // rustc does not show a derive the attribute that invokes it.
        annotated.attrs.remove(0);
        items = parse(crate::expand(annotated.to_token_stream()).unwrap());
    }
    items
}

fn parse(code: TokenStream) -> Vec<Item> {
    syn::parse2::<syn::File>(code).unwrap().items
}

#[test]
fn other_names_the_cargo_feature_that_it_needs() {
    let item = "#[derive(Deserialize)] enum Screen { #[state(initial)] #[serde(other)] Menu }";
    let errors = errors_of(TokenStream::new(), item.parse().unwrap());
    assert_eq!(errors.len(), usize::from(!cfg!(feature = "serde")));
    assert!(errors.iter().all(|(message, _)| message.contains("`serde`")));
}

#[test]
fn an_option_names_the_cargo_feature_that_it_needs() {
    let item: TokenStream = "enum Screen { #[state(initial)] Menu }".parse().unwrap();
    for (option, feature, is_on) in [
        ("unbounded", "`alloc`", cfg!(feature = "alloc")),
        ("derive(Serialize, Deserialize)", "`serde`", cfg!(feature = "serde")),
    ] {
        let errors = errors_of(option.parse().unwrap(), item.clone());
        assert_eq!(errors.len(), usize::from(!is_on));
        assert!(errors.iter().all(|(message, _)| message.contains(feature)));
    }
}
