//! Comma-separated lists, in which one bad item does not hide the rest.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Result, Token, Type};

use super::advice;
use crate::errors::{Errors, error};
use crate::suggest;

/// Calls `item`, which reads one item and says whether it was understood, until the list ends. Says
/// whether all were.
pub fn each(
    tokens: TokenStream,
    errors: &mut Errors,
    mut item: impl FnMut(ParseStream, &mut Errors) -> Result<bool>,
) -> bool {
    let mut understood = true;
    let list = |input: ParseStream| {
        while !input.is_empty() {
            let read = item(input, errors).map(|is_understood| understood &= is_understood);
            if let Err(error) = read.and_then(|()| end_of_item(input, errors)) {
                errors.push(error);
                understood = false;
                skip_item(input);
                input.parse::<Option<Token![;]>>()?;
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    // syn reports stray tokens inside an item's brackets only once the whole list is read.
    let leftovers = list.parse2(tokens).map_err(|error| errors.push(error));
    understood && leftovers.is_ok()
}

fn end_of_item(input: ParseStream, errors: &mut Errors) -> Result<()> {
    if input.is_empty() || input.peek(Token![,]) {
        return Ok(());
    }
    let missing_comma = error(input.span(), "expected `,`", "separate the items with commas");
    if input.peek(Token![if]) {
        let help = "write `when(condition, edge)`, or `on(hook if condition, edge)`";
        Err(error(input.span(), "a condition goes before its edge, in a trigger", help))
    } else if input.parse::<Option<Token![;]>>()?.is_some() || input.peek(Ident::peek_any) {
        errors.push(missing_comma);
        Ok(())
    } else {
        Err(missing_comma)
    }
}

pub fn at_item_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,]) || input.peek(Token![;])
}

/// The expressions or patterns of a list.
pub fn split(tokens: TokenStream) -> Result<Vec<TokenStream>> {
    let items = |input: ParseStream| {
        let mut items = Vec::new();
        while !input.is_empty() {
            let item = skip_item(input);
            if item.is_empty() || input.peek(Token![;]) {
                return Err(error(
                    input.span(),
                    "expected `,` between two items",
                    "write one comma after each",
                ));
            }
            items.push(item);
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(items)
    };
    items.parse2(tokens)
}

/// Moves on to the end of the item, and gives what lay before it.
pub fn skip_item(input: ParseStream) -> TokenStream {
    expression(input, &[])
}

/// An expression, as tokens: syn parses only a few kinds without a feature that is slow to build.
///
/// It also ends where a value is followed by one of `keywords`, which is a comma left out.
pub fn expression(input: ParseStream, keywords: &[&str]) -> TokenStream {
    let (mut tokens, mut last, mut after_value) = (TokenStream::new(), ' ', false);
    // The commas in `f::<A, B>()`, `<Pair<A, B>>::TIME` and `|a, b| ..` end nothing.
    let (mut angles, mut in_closure) = (0, false);
    while angles > 0 || in_closure || !at_item_end(input) {
        let word = input.cursor().ident();
        if after_value && word.is_some_and(|(word, _)| keywords.iter().any(|it| word == it)) {
            break;
        }
        let Ok(token) = input.parse::<TokenTree>() else { break };
        let next = if let TokenTree::Punct(it) = &token { it.as_char() } else { ' ' };
        let is_prefix = tokens.is_empty() || !" <|?>".contains(last);
        match next {
            '<' if angles > 0 || is_prefix => angles += 1,
            '>' if angles > 0 && last != '-' => angles -= 1,
            // After an open range, as in `10.. | 0`, it joins two patterns.
            '|' => in_closure = !in_closure && is_prefix && last != '.',
            _ => {}
        }
        after_value = match &token {
            TokenTree::Literal(_) | TokenTree::Group(_) => true,
            TokenTree::Ident(name) => name.to_string().starts_with(char::is_uppercase),
            TokenTree::Punct(_) => false,
        };
        last = next;
        tokens.extend([token]);
    }
    tokens
}

/// A name, which may be a keyword. `wanted` says what it should be, for the error.
pub fn word(input: ParseStream, wanted: &str, help: &str) -> Result<Ident> {
    let span = input.span();
    Ident::parse_any(input).map_err(|_| error(span, format!("expected {wanted}"), help))
}

/// Calls `rest` to read what follows the keyword `written`. One that is not `known` is reported, and
/// `rest` gets the likeliest instead. Says whether the item was understood.
pub fn keyword(
    written: &Ident,
    noun: &str,
    known: &[&str],
    input: ParseStream,
    errors: &mut Errors,
    rest: impl FnOnce(&Ident, &mut Errors) -> Result<bool>,
) -> Result<bool> {
    if known.contains(&written.to_string().as_str()) {
        return rest(written, errors);
    }
    // A guess is only a guess, so what does not fit it is no second mistake.
    let synonym = advice::synonym(&written.to_string()).filter(|meant| known.contains(meant));
    let guess = suggest::unknown_or(written, noun, known, synonym, errors);
    let understood = guess.is_some_and(|guess| {
        rest(&Ident::new(guess, written.span()), &mut Errors::default()).unwrap_or(false)
    });
    skip_item(input);
    Ok(understood)
}

/// What stands in the parentheses that come next, if any do.
pub fn parentheses(input: ParseStream) -> Option<TokenStream> {
    let inside = input.step(|cursor| match cursor.group(Delimiter::Parenthesis) {
        Some((inside, _, rest)) => Ok((inside.token_stream(), rest)),
        None => Err(cursor.error("expected parentheses")),
    });
    inside.ok()
}

/// The list that must follow `keyword`, as in `example`.
pub fn arguments(input: ParseStream, keyword: &Ident, example: &str) -> Result<TokenStream> {
    let problem = format!("`{keyword}` takes a list in parentheses");
    parentheses(input)
        .ok_or_else(|| error(keyword.span(), problem, format!("write it like `{example}`")))
}

/// Those of the [`arguments`] of `keyword` that are a `T`. Each of the others is reported.
pub fn arguments_of<T: Parse>(
    input: ParseStream,
    keyword: &Ident,
    wanted: &str,
    example: &str,
    errors: &mut Errors,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    each(arguments(input, keyword, example)?, errors, |input, _| {
        items.push(expect(input, input.span(), wanted, example)?);
        Ok(true)
    });
    Ok(items)
}

/// A `T`. If there is none, the error points at what stands there, or else at `before`.
pub fn expect<T: Parse>(
    input: ParseStream,
    before: Span,
    wanted: &str,
    example: &str,
) -> Result<T> {
    attempt(input, T::parse).ok_or_else(|| {
        let span = if at_item_end(input) { before } else { input.span() };
        error(span, format!("expected {wanted}"), format!("write it like `{example}`"))
    })
}

/// What `parse` reads. If that fails, `input` stays where it was.
pub fn attempt<T>(input: ParseStream, parse: fn(ParseStream) -> Result<T>) -> Option<T> {
    let fork = input.fork();
    parse(&fork).ok().inspect(|_| input.advance_to(&fork))
}

/// The `= value` that must follow `keyword`.
pub fn value<T: Parse>(
    input: ParseStream,
    keyword: &Ident,
    wanted: &str,
    example: &str,
) -> Result<T> {
    expect::<Token![=]>(input, keyword.span(), &format!("`=` after `{keyword}`"), example)?;
    expect(input, keyword.span(), wanted, example)
}

/// The type that was parsed, or one that matches anything.
pub fn type_or_unknown(parsed: Result<Type>, input: ParseStream, errors: &mut Errors) -> Type {
    parsed.unwrap_or_else(|error| {
        skip_item(input);
        errors.unknown_type(error)
    })
}

/// Fills `slot`, unless `keyword` has been given before.
pub fn set_once<T>(slot: &mut Option<T>, value: T, keyword: &Ident, errors: &mut Errors) {
    match slot {
        Some(_) => errors.at(keyword.span(), format!("`{keyword}` is given twice"), "remove one"),
        None => *slot = Some(value),
    }
}

/// A word that stands alone, such as `initial`.
pub fn flag(slot: &mut Option<Span>, keyword: &Ident, input: ParseStream, errors: &mut Errors) {
    set_once(slot, keyword.span(), keyword, errors);
    if !at_item_end(input) && !input.peek(Ident::peek_any) {
        let help = match keyword.to_string().as_str() {
            "quit" => "write just `quit`; `#[machine(output = ..)]` declares what it hands back"
                .to_owned(),
            "through" => "write just `through`, or name hooks: `through(update)`".to_owned(),
            "timed" => "write just `timed`, or `after(0.5, goto(Idle))`".to_owned(),
            _ => format!("write just `{keyword}`"),
        };
        errors.over(skip_item(input), format!("`{keyword}` takes no arguments"), help);
    }
}

/// The items of an attribute such as `#[derive(..)]`, or none if they are malformed.
pub fn items_of<T: Parse>(attr: &Attribute, errors: &mut Errors) -> Vec<T> {
    let items = attr.parse_args_with(Punctuated::<T, Token![,]>::parse_terminated);
    items.map_err(|error| errors.push(error)).into_iter().flatten().collect()
}
