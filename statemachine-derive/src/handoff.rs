//! How `#[machine]` passes the enum to the derive that does the work.
//!
//! An attribute macro sees variants and fields that `cfg` turns off, and a derive does not. So the
//! attribute gives the enum back under a derive, and under `#[discard]`, which deletes it once the
//! derive has generated its replacement. The arguments of `#[discard]` carry what the derive cannot
//! see for itself.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::ParseStream;
use syn::{
    Attribute, Data, DeriveInput, Error, Generics, Ident, Variant, Visibility, parenthesized,
};

use crate::editor;
use crate::errors::Errors;
use crate::parse::{Options, repair_separators};

/// The annotated enum, after `cfg`.
pub struct Input {
    pub options: TokenStream,
    /// Every variant's name before `cfg`, to tell a typo from a state that is configured out.
    pub written_names: Vec<Ident>,
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
    pub generics: Generics,
    pub variants: Vec<Variant>,
    /// Whether the library is built with the cargo feature `serde`.
    pub has_serde: bool,
}

pub fn send(options: TokenStream, item: TokenStream) -> TokenStream {
    let input = match syn::parse2::<DeriveInput>(item.clone()) {
        Ok(input) => input,
        Err(error) if item.clone().into_iter().any(|token| token.to_string() == "enum") => {
            return match repair_separators(item)
                .filter(|item| syn::parse2::<DeriveInput>(item.clone()).is_ok())
            {
                Some(repaired) => send(options, repaired),
                None => error.into_compile_error(),
            };
        }
        Err(_) => return not_an_enum(Span::call_site(), &item),
    };
    let Data::Enum(data) = &input.data else {
        return not_an_enum(input.ident.span(), &item);
    };
    let names = data.variants.iter().map(|variant| &variant.ident);
    // The derive reads the options again, and reports their errors along with the rest.
    let krate = Options::parse(options.clone(), &mut Errors::default()).krate();
    let handed_over = quote!(#[#krate::__private::discard((#options) #(#names)*)] #item);
    let for_editor = editor::call(&krate, &handed_over);
    quote! {
        #[derive(#krate::__private::Machine)]
        #handed_over

        #for_editor
    }
}

fn not_an_enum(span: Span, item: &TokenStream) -> TokenStream {
    let message = "`#[machine]` goes on an enum, with a variant for each state";
    let error = Error::new(span, message).into_compile_error();
    quote!(#error #item)
}

pub fn receive(item: TokenStream, has_serde: bool) -> syn::Result<Input> {
    let mut input: DeriveInput = syn::parse2(item)?;
    let (Data::Enum(data), [discard, ..]) = (input.data, &input.attrs[..]) else {
        return Err(Error::new(input.ident.span(), "use `#[machine]`, not this derive"));
    };
    let (options, written_names) = discard.parse_args_with(arguments)?;
    Ok(Input {
        options,
        written_names,
        attrs: input.attrs.split_off(1),
        vis: input.vis,
        name: input.ident,
        generics: input.generics,
        variants: data.variants.into_iter().collect(),
        has_serde,
    })
}

fn arguments(input: ParseStream) -> syn::Result<(TokenStream, Vec<Ident>)> {
    let options;
    parenthesized!(options in input);
    let mut names = Vec::new();
    while !input.is_empty() {
        names.push(input.parse()?);
    }
    Ok((options.parse()?, names))
}
