//! Puts right a missing `,`, or a `;` in its place, between variants or fields.
//!
//! rustc reports such a slip itself, and then hands the macro the tokens as they were written.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::token::{Brace, Paren};
use syn::{Attribute, Field, FieldsUnnamed, Ident, Result, Token};

use crate::tokens::refill;

/// `item` with its body put right, if that is all it takes.
pub fn repair(item: TokenStream) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = item.into_iter().collect();
    let Some(TokenTree::Group(body)) = tokens.last_mut() else {
        return None;
    };
    *body = separated(body, variant).ok()?;
    Some(tokens.into_iter().collect())
}

fn variant(input: ParseStream) -> Result<TokenStream> {
    let attrs = Attribute::parse_outer(input)?;
    let name: Ident = input.parse()?;
    let fields = if input.peek(Brace) {
        let field = |input: ParseStream| Ok(Field::parse_named(input)?.into_token_stream());
        separated(&input.parse()?, field)?.into_token_stream()
    } else if input.peek(Paren) {
        input.parse::<FieldsUnnamed>()?.into_token_stream()
    } else {
        TokenStream::new()
    };
    Ok(quote!(#(#attrs)* #name #fields))
}

fn separated(group: &Group, item: fn(ParseStream) -> Result<TokenStream>) -> Result<Group> {
    let items = |input: ParseStream| {
        let mut items = Vec::new();
        while !input.is_empty() {
            items.push(item(input)?);
            input.parse::<Option<Token![,]>>()?;
            input.parse::<Option<Token![;]>>()?;
        }
        Ok(quote!(#(#items,)*))
    };
    Ok(refill(group, items.parse2(group.stream())?))
}
