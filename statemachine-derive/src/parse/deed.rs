//! The edge in a trigger, with the value that it carries.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::token::{Brace, Paren};
use syn::{Result, Token, Type};

use super::{edges, list};
use crate::errors::{Errors, error};
use crate::expression::{bracket_fragments, expression_text};
use crate::graph::Verb;

pub const WORDS: &[&str] = &["goto", "push", "reset", "goto_into", "pop", "quit", "stay"];

/// What a trigger does when it holds.
#[derive(Clone)]
pub enum Deed {
    Enter(Verb, Ident, Value),
    GotoInto(Ident),
    Pop(Option<(Box<Type>, TokenStream)>),
    Quit(Option<TokenStream>),
    Stay,
}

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

impl Deed {
    /// Also gives its first word. `None` if it was not understood, which has been reported.
    pub fn parse(tokens: TokenStream, errors: &mut Errors) -> Result<Option<(Ident, Self)>> {
        let parse = |input: ParseStream| {
            let written = list::word(input, "an edge", "write one such as `goto(Idle)`")?;
            if written.to_string().starts_with(char::is_uppercase) {
                let help = format!("write `goto({written})`");
                return Err(error(
                    written.span(),
                    "a trigger ends with an edge, not a state",
                    help,
                ));
            }
            let mut deed = None;
            list::keyword(&written, "edge", WORDS, input, errors, |keyword, _| {
                deed = Some(Self::parse_after(keyword, input)?);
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

    fn parse_after(keyword: &Ident, input: ParseStream) -> Result<Self> {
        let word = keyword.to_string();
        if let Some(verb) = Verb::from_word(&word) {
            let inside = list::arguments(input, keyword, &format!("{verb}(Idle)"))?;
            let (target, value) = (|input: ParseStream| target(keyword, input)).parse2(inside)?;
            return Ok(Self::Enter(verb, target, value));
        }
        if word == "goto_into" {
            let inside = list::arguments(input, keyword, "goto_into(GameOver)")?;
            let (target, value) = (|input: ParseStream| target(keyword, input)).parse2(inside)?;
            if !matches!(value, Value::Default) {
                let help = format!("write `goto_into({target})`, or give the value to `goto`");
                return Err(error(
                    target.span(),
                    "`goto_into` builds its target with `From`",
                    help,
                ));
            }
            return Ok(Self::GotoInto(target));
        }
        let inside = list::parentheses(input).filter(|inside| !inside.is_empty());
        match (word.as_str(), inside) {
            ("pop", None) => Ok(Self::Pop(None)),
            ("pop", Some(inside)) => (|input: ParseStream| popped(keyword, input)).parse2(inside),
            ("quit", None) => Ok(Self::Quit(None)),
            ("quit", Some(inside)) => Ok(Self::Quit(Some(
                (|input: ParseStream| last_value(keyword, input)).parse2(inside)?,
            ))),
            (_, None) => Ok(Self::Stay),
            (_, Some(_)) => {
                Err(error(keyword.span(), "`stay` takes no arguments", "write just `stay`"))
            }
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

fn target(keyword: &Ident, input: ParseStream) -> Result<(Ident, Value)> {
    if input.is_empty() {
        let help = format!("write it like `{keyword}(Idle)`");
        return Err(error(keyword.span(), "expected the name of a state", help));
    }
    let written = input.fork();
    let name = edges::state_name(input, keyword)?;
    if input.parse::<Option<Token![=]>>()?.is_some() {
        return Ok((name.clone(), Value::Whole(last_value(&name, input)?)));
    }
    if input.peek(Paren) {
        let value = expression_text(&list::skip_item(&written));
        let state = value.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or("");
        let help = format!(
            "write `{keyword}({state} {{ .. }})`, or `{keyword}({state} = ..)` with any expression"
        );
        return Err(error(
            written_span(&name, input),
            "a trigger names its target, and then gives the value",
            help,
        ));
    }
    let value =
        if input.peek(Brace) { Value::Fields(fields(input.parse()?)?) } else { Value::Default };
    input.parse::<Option<Token![,]>>()?;
    if !input.is_empty() {
        let help = "write a trigger for each target, with the condition that picks it";
        return Err(error(input.span(), "a trigger has one target", help));
    }
    Ok((name, value))
}

fn written_span(name: &Ident, input: ParseStream) -> proc_macro2::Span {
    if input.is_empty() { name.span() } else { input.span() }
}

fn fields(written: Group) -> Result<Fields> {
    let (mut given, mut has_base) = (Vec::new(), false);
    for field in list::split(written.stream())? {
        let mut tokens = field.into_iter().skip_while(|token| match token {
            TokenTree::Punct(punct) => punct.as_char() == '#',
            TokenTree::Group(group) => group.delimiter() == proc_macro2::Delimiter::Bracket,
            TokenTree::Ident(_) | TokenTree::Literal(_) => false,
        });
        match tokens.next() {
            Some(TokenTree::Ident(name)) => given.push(name),
            Some(TokenTree::Punct(_)) => has_base = true,
            _ => {}
        }
    }
    let mut braces = Group::new(written.delimiter(), bracket_fragments(written.stream()));
    braces.set_span(written.span());
    Ok(Fields { braces, given, has_base })
}

fn popped(keyword: &Ident, input: ParseStream) -> Result<Deed> {
    let span = input.span();
    let typed = input.parse::<Type>().and_then(|ty| input.parse::<Token![=]>().map(|_| ty));
    let ty = typed.map_err(|_| {
        let help = "write it like `pop(Choice = Choice::Yes)`, or just `pop`";
        error(span, "a trigger pops a type, and then gives the value", help)
    })?;
    Ok(Deed::Pop(Some((Box::new(ty), last_value(keyword, input)?))))
}

/// The one expression that is left. If there is none, the error points at what stands `before`.
fn last_value(before: &Ident, input: ParseStream) -> Result<TokenStream> {
    let value = list::skip_item(input);
    input.parse::<Option<Token![,]>>()?;
    if value.is_empty() || !input.is_empty() {
        return Err(error(
            written_span(before, input),
            "expected one value",
            "write one expression",
        ));
    }
    Ok(bracket_fragments(value))
}
