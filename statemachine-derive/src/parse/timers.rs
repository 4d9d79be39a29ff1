//! `clock = ..` and `after(..)`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Result, Token};

use super::list;
use crate::errors::{Errors, error};
use crate::expression::bracket_fragments;
use crate::graph::Verb;

/// `update` or `update.dt`.
pub struct Clock {
    pub hook: Ident,
    pub param: Option<Ident>,
}

impl Clock {
    /// Whether `= update(dt)` comes next. With a type, that would declare a hook named `clock`.
    pub fn is_call(input: ParseStream) -> bool {
        Self::call(&input.fork()).is_ok()
    }

    pub fn parse_call(input: ParseStream, errors: &mut Errors) -> Result<Self> {
        let (hook, param) = Self::call(input)?;
        let help = format!("write `clock = {hook}.{param}`");
        errors.at(param.span(), "a clock names its hook's parameter after a dot", help);
        Ok(Self { hook, param: Some(param) })
    }

    fn call(input: ParseStream) -> Result<(Ident, Ident)> {
        let hook = input.parse::<Token![=]>().and_then(|_| input.parse())?;
        Ok((hook, syn::parse2(list::parentheses(input).unwrap_or_default())?))
    }
}

impl Parse for Clock {
    fn parse(input: ParseStream) -> Result<Self> {
        let hook = input.parse()?;
        let param = input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?;
        if !list::at_item_end(input) && !input.peek(syn::Ident) {
            return Err(input.error("no plain name"));
        }
        Ok(Self { hook, param })
    }
}

pub struct After {
    pub duration: TokenStream,
    /// Where the edge is written, and what it is.
    pub keyword: Span,
    pub edge: TimerEdge,
}

pub enum TimerEdge {
    Enter(Verb, Ident),
    Pop,
    Quit,
}

impl After {
    pub fn parse(keyword: &Ident, tokens: TokenStream) -> Result<Self> {
        let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ',');
        if tokens.last().is_some_and(is_comma) {
            tokens.pop();
        }
        let Some(comma @ 1..) = tokens.iter().rposition(is_comma) else {
            let help = "write it like `after(0.5, goto(Idle))`; without an edge, write `timed`";
            return Err(error(keyword.span(), "`after` takes a duration and an edge", help));
        };
        let written: TokenStream = tokens.split_off(comma).into_iter().skip(1).collect();
        let span = written.clone().into_iter().next().map_or(keyword.span(), |it| it.span());
        let edge = syn::parse2(written).map_err(|_| {
            let help = "write `goto(A)`, `push(A)`, `reset(A)`, `pop` or `quit`, with no value";
            error(span, "a timer takes one plain edge", help)
        })?;
        let duration: TokenStream = tokens.into_iter().collect();
        if let Some(extra) = second_argument.parse2(duration.clone())? {
            let help = "to choose among several, go to a state that picks one in `decide`";
            return Err(error(extra, "`after` takes one duration and one edge", help));
        }
        Ok(Self { duration: bracket_fragments(duration), keyword: span, edge })
    }
}

/// Where the list goes on after its first expression, if it does.
fn second_argument(input: ParseStream) -> Result<Option<Span>> {
    list::skip_item(input);
    let rest: TokenStream = input.parse()?;
    Ok(rest.into_iter().nth(1).map(|token| token.span()))
}

impl Parse for TimerEdge {
    fn parse(input: ParseStream) -> Result<Self> {
        let word = input.parse::<Ident>()?;
        match (Verb::from_word(&word.to_string()), word.to_string().as_str()) {
            (Some(verb), _) => {
                let inside;
                syn::parenthesized!(inside in input);
                let target = super::edges::state_name(&inside, &word)?;
                inside.parse::<Option<Token![,]>>()?;
                Ok(Self::Enter(verb, target))
            }
            (None, "pop") => Ok(Self::Pop),
            (None, "quit") => Ok(Self::Quit),
            (None, _) => Err(input.error("no edge")),
        }
    }
}
