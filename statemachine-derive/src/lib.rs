//! The macro of the `statemachine` crate. Depend on that crate, which re-exports it.

#![forbid(unsafe_code)]

mod check;
mod deprecated;
mod editor;
mod errors;
mod expression;
mod generate;
mod graph;
mod handoff;
mod model;
mod parse;
mod plan;
mod recovery;
mod suggest;
#[cfg(test)]
mod tests;
mod tokens;

use proc_macro::TokenStream;

use errors::Errors;

// By way of `readme`, which cargo copies into the package from outside its folder.
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#[proc_macro_attribute]
pub fn machine(options: TokenStream, item: TokenStream) -> TokenStream {
    handoff::send(options.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro_derive(Machine)]
pub fn derive_machine(item: TokenStream) -> TokenStream {
    expand(item.into(), false).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Takes the place of `Machine` in a library that is built with the cargo feature `serde`.
#[doc(hidden)]
#[proc_macro_derive(MachineWithSerde)]
pub fn derive_machine_with_serde(item: TokenStream) -> TokenStream {
    expand(item.into(), true).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes `#[serde(..)]` a known attribute, for other derives to read, where serde's own are absent.
#[doc(hidden)]
#[proc_macro_derive(AcceptSerde, attributes(serde))]
pub fn accept_serde(_: TokenStream) -> TokenStream {
    TokenStream::new()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn discard(_: TokenStream, _: TokenStream) -> TokenStream {
    TokenStream::new()
}

/// Only rust-analyzer expands this.
#[doc(hidden)]
#[proc_macro]
pub fn editor(item: TokenStream) -> TokenStream {
    handoff::receive(item.into(), true).map(editor::expand).unwrap_or_default().into()
}

fn expand(
    item: proc_macro2::TokenStream,
    has_serde: bool,
) -> syn::Result<proc_macro2::TokenStream> {
    let input = handoff::receive(item, has_serde)?;
    model::check_size(&input)?;
    let mut errors = Errors::default();
    let mut machine = model::build(input, &mut errors);
    let analysis = check::graph(&mut machine, &mut errors);
    let code = generate::all(&plan::lower(machine, analysis));
    Ok(errors.emit_before(code))
}
