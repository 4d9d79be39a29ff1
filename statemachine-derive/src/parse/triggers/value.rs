//! The target of a trigger's edge, and the value that the edge carries.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::token::{Brace, Paren};
use syn::{Error, Result, Token};

use crate::errors::{error, error_over};
use crate::expression::shape::trees;
use crate::expression::{bracket_fragments, expression_text};
use crate::parse::{edges, list};
use crate::tokens::refill;

/// How the target of a trigger is built.
#[derive(Clone)]
pub enum Value {
    Default,
    /// `A { .. }`.
    Fields(Fields),
    /// `A = ..`.
    Whole(TokenStream),
}

#[derive(Clone)]
pub struct Fields {
    pub braces: Group,
    /// The names of those that are written out.
    pub given: Vec<Ident>,
    /// `..base` gives the rest.
    pub has_base: bool,
}

/// Reads the parentheses that follow `keyword`, such as `goto`.
pub fn target(keyword: &Ident, input: ParseStream) -> Result<(Ident, Value)> {
    let example = format!("{keyword}(Idle)");
    let inside = list::arguments(input, keyword, &example)?;
    if inside.is_empty() {
        let help = format!("write it like `{example}`");
        return Err(error(keyword.span(), "expected the name of a state", help));
    }
    let parse = |input: ParseStream| {
        let name = edges::state_name(input, keyword)?;
        if input.parse::<Option<Token![=]>>()?.is_some() {
            let value = only(&name, input.parse()?)?;
            return Ok((name, Value::Whole(value)));
        }
        if input.peek(Paren) || input.peek(Token![.]) {
            return Err(unnamed(keyword, &inside));
        }
        let value =
            if input.peek(Brace) { Value::Fields(fields(input.parse()?)?) } else { Value::Default };
        input.parse::<Option<Token![,]>>()?;
        if !input.is_empty() {
            let help = "write a trigger for each target, with the condition that picks it";
            return Err(error(input.span(), "a trigger has one target", help));
        }
        Ok((name, value))
    };
    parse.parse2(inside.clone())
}

/// The one expression in `tokens`. If there is none, the error points at what stands `before`.
pub fn only(before: &Ident, tokens: TokenStream) -> Result<TokenStream> {
    let span = match &list::split(tokens)?[..] {
        [value] => return Ok(bracket_fragments(value.clone())),
        [] => before.span(),
        [_, second, ..] => second.span(),
    };
    Err(error(span, "expected one value", "write one expression, such as a tuple"))
}

/// The error for a `value` that stands without the name of its state, as in `goto(Look::new(at))`.
fn unnamed(keyword: &Ident, value: &TokenStream) -> Error {
    let (first, text) = (trees(value)[0].to_string(), expression_text(value));
    let help = match first.starts_with(char::is_uppercase) {
        true => format!("write `{keyword}({first} = {text})`, or `{keyword}({first} {{ .. }})`"),
        false => format!("write `{keyword}(TheState = {text})`, with a trigger for each state"),
    };
    error_over(value, "a trigger names its target, and then gives the value", help)
}

fn fields(written: Group) -> Result<Fields> {
    let (mut given, mut has_base) = (Vec::new(), false);
    for field in list::split(written.stream())? {
        let is_in_attribute = |token: &TokenTree| match token {
            TokenTree::Punct(punct) => punct.as_char() == '#',
            TokenTree::Group(group) => group.delimiter() == Delimiter::Bracket,
            TokenTree::Ident(_) | TokenTree::Literal(_) => false,
        };
        match field.into_iter().find(|token| !is_in_attribute(token)) {
            Some(TokenTree::Ident(name)) => given.push(name),
            Some(TokenTree::Punct(_)) => has_base = true,
            _ => {}
        }
    }
    let braces = refill(&written, bracket_fragments(written.stream()));
    Ok(Fields { braces, given, has_base })
}
