//! `on(hook(patterns) if condition, edge)`.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Result, Token};

use super::{Condition, Trigger, deed, ends_with_edge, wrong_arguments};
use crate::errors::{error, error_over};
use crate::expression::expression_text;
use crate::expression::shape::{find, is_word, joined_signs, stream, trees};
use crate::parse::list;

const EXAMPLE: &str = "on(key(Key::Escape), pop)";

/// The trigger that follows `keyword`, and its edge.
pub fn parse(keyword: &Ident, input: ParseStream) -> Result<(Trigger, TokenStream)> {
    match &list::split(list::arguments(input, keyword, EXAMPLE)?)?[..] {
        [event, edge] if ends_with_edge(event, edge) => {
            Ok((trigger.parse2(event.clone())?, edge.clone()))
        }
        [event, between, _] if !deed::is_edge(between) => Err(set_apart(event, between)),
        arguments => Err(wrong_arguments(keyword, "a hook", arguments, EXAMPLE)),
    }
}

fn trigger(input: ParseStream) -> Result<Trigger> {
    let whole = input.fork().parse()?;
    let hook = list::expect(input, input.span(), "the name of a hook", EXAMPLE)?;
    let patterns = list::parentheses(input).map(list::split).transpose()?;
    for pattern in patterns.iter().flatten() {
        check_pattern(&hook, pattern)?;
    }
    let condition = match input.parse::<Option<Token![if]>>()? {
        Some(word) if input.is_empty() => {
            return Err(error(word.span, "expected a condition", "write one, or remove the `if`"));
        }
        Some(_) => Some(Condition::parse(input.parse()?)?),
        None if input.is_empty() => None,
        None => return Err(stray(&hook, &whole, &input.parse()?)),
    };
    Ok(Trigger::On { hook, patterns, condition })
}

/// Refuses a condition or a parameter where a pattern belongs. rustc reports other slips.
fn check_pattern(hook: &Ident, pattern: &TokenStream) -> Result<()> {
    let tokens = trees(pattern);
    let has_generics = find(&tokens, "::<").is_some() || joined_signs(&tokens) == "<";
    let orders: &[&str] = if has_generics { &[] } else { &["<", ">"] };
    let compares =
        ["==", "!=", "<=", ">="].iter().chain(orders).any(|it| find(&tokens, it).is_some());
    if let Some(word) = tokens.iter().find(|token| is_word(token, "if")) {
        let help = format!("write `on({hook}(..) if condition, ..)`");
        Err(error(word.span(), "the `if` goes after the parentheses", help))
    } else if compares {
        let help = format!("write `on({hook} if {}, ..)`", expression_text(pattern));
        Err(error_over(pattern, "the parentheses hold patterns, and this is a condition", help))
    } else if let Some(colon) = find(&tokens, ":") {
        let help = format!("write just `{hook}`; the trigger sees its parameters by name");
        Err(error(tokens[colon].span(), "the parentheses hold patterns, without types", help))
    } else {
        Ok(())
    }
}

/// The error for a pattern or a condition that a comma sets apart from its `event`.
fn set_apart(event: &TokenStream, between: &TokenStream) -> Error {
    let [event, text] = [event, between].map(expression_text);
    let is_pattern = !text.contains([' ', '.']) && !text.starts_with(char::is_lowercase);
    let help = match is_pattern && !text.starts_with(['!', '*']) {
        true => format!("a pattern goes in parentheses: `on({event}({text}), ..)`"),
        false => format!("a condition follows `if`: `on({event} if {text}, ..)`"),
    };
    error_over(between, "`on` takes a hook, and then one edge", help)
}

/// The error for the `rest` that follows `hook` and its patterns, in the `whole` first argument.
fn stray(hook: &Ident, whole: &TokenStream, rest: &TokenStream) -> Error {
    let (tokens, text) = (trees(rest), expression_text(whole));
    let help = match (joined_signs(&tokens).as_str(), &tokens[0]) {
        (_, TokenTree::Group(guard)) if guard.delimiter() == Delimiter::Bracket => {
            format!("write `on({hook} if {}, ..)`", expression_text(&guard.stream()))
        }
        ("::", _) => format!("name the hook that gets this value, as in `on(key({text}), ..)`"),
        (".", _) => format!("for a condition alone, write `when({text}, ..)`"),
        ("|" | "||", _) => {
            "write an `on` for each hook, or join patterns: `key(Key::A | Key::B)`".to_owned()
        }
        ("==", _) => {
            let value = expression_text(&stream(&tokens[2..]));
            format!("match the value with a pattern: `on({hook}({value}), ..)`")
        }
        ("/", _) => deed::ACTION_HELP.to_owned(),
        _ => "write it like `on(key(Key::Escape), ..)`, or `on(hit if damage > 20, ..)`".to_owned(),
    };
    error_over(rest, "`on` names a hook, and then any patterns and `if`", help)
}
