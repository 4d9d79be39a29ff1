//! The edge in a trigger.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Result, Token, Type};

use super::value::{self, Value};
use crate::errors::{Errors, error};
use crate::expression::expression_text;
use crate::expression::shape::{call, trees};
use crate::graph::Verb;
use crate::parse::{advice, list};

const WORDS: &[&str] = &["goto", "push", "reset", "goto_into", "pop", "quit", "stay"];

pub const ACTION_HELP: &str =
    "a trigger has no action: do that in the hook's own method, or in the target's `enter`";

/// What a trigger does when it holds.
#[derive(Clone)]
pub enum Deed {
    Enter(Verb, Ident, Value),
    GotoInto(Ident),
    Pop(Option<(Box<Type>, TokenStream)>),
    Quit(Option<TokenStream>),
    Stay,
}

impl Deed {
    /// Reads an edge, and gives it with its first word. `None` after a mistake that has been reported.
    pub fn parse(tokens: TokenStream, errors: &mut Errors) -> Result<Option<(Ident, Self)>> {
        let parse = |input: ParseStream| {
            let written = list::word(input, "an edge", "write one such as `goto(Idle)`")?;
            let word = written.to_string();
            if word.starts_with(char::is_uppercase) || !advice::is_guessable(&word, WORDS) {
                return Err(no_edge(&written, &input.parse()?));
            }
            let mut deed = None;
            list::keyword(&written, "edge", WORDS, input, errors, |keyword, _| {
                deed = Some(Self::parse_arguments(keyword, input)?);
                Ok(true)
            })?;
            if !input.is_empty() {
                let help = "write one edge; a condition goes before it";
                return Err(error(input.span(), "a trigger ends with its edge", help));
            }
            Ok(deed.map(|deed| (written, deed)))
        };
        parse.parse2(tokens)
    }

    /// Reads what follows `keyword`, which is one of [`WORDS`].
    fn parse_arguments(keyword: &Ident, input: ParseStream) -> Result<Self> {
        let word = keyword.to_string();
        if let Some(verb) = Verb::from_word(&word) {
            let (target, value) = value::target(keyword, input)?;
            return Ok(Self::Enter(verb, target, value));
        }
        if word == "goto_into" {
            let (target, value) = value::target(keyword, input)?;
            let help = format!("write `goto_into({target})`, or give the value to `goto`");
            return match value {
                Value::Default => Ok(Self::GotoInto(target)),
                Value::Fields(_) | Value::Whole(_) => {
                    Err(error(target.span(), "`goto_into` builds its target with `From`", help))
                }
            };
        }
        let inside = list::parentheses(input).filter(|inside| !inside.is_empty());
        match (word.as_str(), inside) {
            ("pop", inside) => Ok(Self::Pop(inside.map(|it| popped(keyword, it)).transpose()?)),
            ("quit", inside) => {
                Ok(Self::Quit(inside.map(|it| value::only(keyword, it)).transpose()?))
            }
            (_, None) => Ok(Self::Stay),
            (_, Some(_)) => {
                Err(error(keyword.span(), "`stay` takes no arguments", "write just `stay`"))
            }
        }
    }

    /// The state that it enters, as that is written.
    pub fn target(&self) -> Option<&Ident> {
        match self {
            Self::Enter(_, target, _) | Self::GotoInto(target) => Some(target),
            Self::Pop(_) | Self::Quit(_) | Self::Stay => None,
        }
    }

    /// The user's code in it.
    pub fn value(&self) -> TokenStream {
        match self {
            Self::Enter(.., Value::Fields(fields)) => TokenTree::from(fields.braces.clone()).into(),
            Self::Enter(.., Value::Whole(value))
            | Self::Pop(Some((_, value)))
            | Self::Quit(Some(value)) => value.clone(),
            Self::Enter(.., Value::Default)
            | Self::GotoInto(_)
            | Self::Pop(None)
            | Self::Quit(None)
            | Self::Stay => TokenStream::new(),
        }
    }
}

/// Whether `tokens` look like an edge, and not like a condition or a duration.
pub fn is_edge(tokens: &TokenStream) -> bool {
    let word = call(tokens).map_or_else(|| tokens.to_string(), |(word, _)| word.to_string());
    WORDS.contains(&word.as_str())
}

/// `Type = value`, which stands `inside` the parentheses of `pop`.
fn popped(pop: &Ident, inside: TokenStream) -> Result<(Box<Type>, TokenStream)> {
    let parse = |input: ParseStream| {
        let span = input.span();
        let typed = input.parse().and_then(|ty| input.parse::<Token![=]>().map(|_| ty));
        let ty = typed.map_err(|_| {
            let help = "write it like `pop(Choice = Choice::Yes)`; a plain `pop` resumes whatever lies below";
            error(span, "`pop` takes a type and its value, or nothing", help)
        })?;
        Ok((ty, value::only(pop, input.parse()?)?))
    };
    parse.parse2(inside)
}

/// The error for what stands in the place of an edge: `word`, and then `rest`.
fn no_edge(word: &Ident, rest: &TokenStream) -> Error {
    let (name, rest_text) = (word.to_string(), expression_text(rest));
    let help = match name.as_str() {
        "Next" | "AnyState" if rest_text.starts_with("::") => {
            format!("write just `{}`", &rest_text[2..])
        }
        _ if name.starts_with(char::is_uppercase) => {
            let is_name = |token: &&TokenTree| matches!(token, TokenTree::Ident(_));
            let state = trees(rest).iter().rfind(is_name).map_or(name, ToString::to_string);
            format!("write `goto({state})`")
        }
        "if" | "match" => "write a `when(condition, edge)` for each choice".to_owned(),
        "when" => "give the trigger one condition, as in `on(hook if condition, edge)`".to_owned(),
        "after" => "go to a state that has this `after`".to_owned(),
        "pass" => "remove this trigger: an event that nothing takes is passed on".to_owned(),
        _ => format!(
            "write `goto(..)`, `push(..)`, `reset(..)`, `goto_into(..)`, `pop`, `quit` or `stay`\n\
             note: {ACTION_HELP}"
        ),
    };
    error(word.span(), format!("a trigger ends with an edge, and `{word}` is none"), help)
}
