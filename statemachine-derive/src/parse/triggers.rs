//! `when(..)`, `on(..)` and `after(..)`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Result, Token};

use super::condition::Condition;
use super::deed::{self, Deed};
use super::list;
use crate::errors::{Errors, error};
use crate::expression::{bracket_fragments, expression_text};

/// A trigger with what it does. An `after` makes one for each of its edges.
#[derive(Clone)]
pub struct Rule {
    pub trigger: Trigger,
    pub deed: Deed,
    /// Where the first word of each is written.
    pub span: Span,
    pub keyword: Span,
}

#[derive(Clone)]
pub enum Trigger {
    When(Condition),
    On { hook: Ident, patterns: Option<Vec<TokenStream>>, condition: Option<Condition> },
    After { duration: Duration, condition: Option<Condition> },
}

#[derive(Clone)]
pub struct Duration {
    pub expression: TokenStream,
    /// It is written in `once(..)`.
    pub is_once: bool,
}

impl Trigger {
    pub fn word(&self) -> &'static str {
        match self {
            Self::When(_) => "when",
            Self::On { .. } => "on",
            Self::After { .. } => "after",
        }
    }

    pub fn condition(&self) -> Option<&Condition> {
        match self {
            Self::When(condition) => Some(condition),
            Self::On { condition, .. } | Self::After { condition, .. } => condition.as_ref(),
        }
    }

    /// The patterns for a hook's parameters.
    pub fn patterns(&self) -> &[TokenStream] {
        match self {
            Self::On { patterns, .. } => patterns.as_deref().unwrap_or_default(),
            Self::When(_) | Self::After { .. } => &[],
        }
    }

    /// What it waits for, as people write it.
    pub fn text(&self) -> String {
        let condition =
            |word| self.condition().map_or(String::new(), |it| format!(" {word} {}", it.text()));
        match self {
            Self::When(condition) => condition.text(),
            Self::On { hook, patterns: None, .. } => format!("{hook}{}", condition("if")),
            Self::On { hook, patterns: Some(patterns), .. } => {
                let patterns: Vec<String> = patterns.iter().map(expression_text).collect();
                format!("{hook}({}){}", patterns.join(", "), condition("if"))
            }
            Self::After { duration, .. } => duration.text() + &condition("when"),
        }
    }
}

impl Duration {
    fn parse(written: TokenStream) -> Result<Self> {
        let Some((word, inside)) = call(&written).filter(|(word, _)| word == "once") else {
            return Ok(Self { expression: bracket_fragments(written), is_once: false });
        };
        let [expression] = list::split(inside)?.try_into().map_err(|_| {
            let help = "write it like `once(rng.range(2.0, 8.0))`";
            error(word.span(), "`once` takes one expression", help)
        })?;
        Ok(Self { expression: bracket_fragments(expression), is_once: true })
    }

    pub fn text(&self) -> String {
        let text = expression_text(&self.expression);
        if self.is_once { format!("once({text})") } else { text }
    }
}

impl Rule {
    /// The rule for `trigger`, unless its `edge` was not understood, which has been reported.
    fn new(
        keyword: &Ident,
        trigger: Trigger,
        edge: TokenStream,
        errors: &mut Errors,
    ) -> Result<Option<Self>> {
        let Some((word, deed)) = Deed::parse(edge, errors)? else { return Ok(None) };
        if matches!(deed, Deed::Stay) && !matches!(trigger, Trigger::On { .. }) {
            let help = "to hold the later triggers back, add to their conditions";
            return Err(error(word.span(), "only `on` can `stay`, to consume an event", help));
        }
        Ok(Some(Self { trigger, deed, span: keyword.span(), keyword: word.span() }))
    }

    /// Reads the list of a `when` or an `on`.
    pub fn parse(keyword: &Ident, input: ParseStream, errors: &mut Errors) -> Result<Option<Self>> {
        if keyword == "when" {
            let (condition, edge) = when(keyword, list::arguments(input, keyword, WHEN)?)?;
            return Self::new(keyword, Trigger::When(condition), edge, errors);
        }
        let arguments = list::split(list::arguments(input, keyword, ON)?)?;
        let (event, edge) = match &arguments[..] {
            [event, edge] if !is_edge(event) => (event.clone(), edge.clone()),
            [event, condition, _] if !is_edge(condition) => {
                let [event, text] = [event, condition].map(expression_text);
                let help = format!("write `on({event} if {text}, ..)`");
                return Err(error(condition.span(), "the condition of an `on` follows `if`", help));
            }
            _ => return Err(wrong_arguments(keyword, "a hook", &arguments, ON)),
        };
        Self::new(keyword, on.parse2(event)?, edge, errors)
    }

    /// Reads the list of an `after`. Its rules are `None` where they were not understood.
    pub fn parse_after(
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<(Duration, Vec<Option<Self>>)> {
        let arguments = list::split(list::arguments(input, keyword, AFTER)?)?;
        let (duration, choices) = match &arguments[..] {
            [duration, choices @ ..] if !choices.is_empty() && !is_edge(duration) => {
                (duration, choices)
            }
            _ => {
                let help = format!("write it like `{AFTER}`; without an edge, write `timed`");
                return Err(error(keyword.span(), "`after` takes a duration and an edge", help));
            }
        };
        let (duration, mut rules) = (Duration::parse(duration.clone())?, Vec::new());
        for (position, choice) in choices.iter().enumerate() {
            let (word, condition, edge) = match call(choice).filter(|(word, _)| word == "when") {
                Some((word, inside)) => {
                    let (condition, edge) = when(&word, inside)?;
                    (word, Some(condition), edge)
                }
                None if position + 1 == choices.len() => (keyword.clone(), None, choice.clone()),
                None => {
                    let help = "to choose among several, list `when(condition, edge)`s before the last edge";
                    let span =
                        if is_edge(choice) { choices[position + 1].span() } else { choice.span() };
                    return Err(error(
                        span,
                        "`after` takes one duration, and ends at its plain edge",
                        help,
                    ));
                }
            };
            let trigger = Trigger::After { duration: duration.clone(), condition };
            rules.push(Self::new(&word, trigger, edge, errors)?);
        }
        Ok((duration, rules))
    }

    /// All the patterns that bind names for its condition and value.
    pub fn bindings(&self) -> TokenStream {
        let lets = self.trigger.condition().into_iter().flat_map(Condition::patterns);
        self.trigger.patterns().iter().chain(lets).flat_map(separated).collect()
    }

    /// All its expressions, but for a duration.
    pub fn expressions(&self) -> TokenStream {
        let tests = self.trigger.condition().into_iter().flat_map(|it| &it.tests);
        tests.map(|test| &test.expression).chain([&self.deed.value()]).flat_map(separated).collect()
    }
}

const WHEN: &str = "when(body.hp <= 0, goto(Dead))";
const ON: &str = "on(key(Key::Escape), pop)";
const AFTER: &str = "after(0.5, goto(Idle))";

fn separated(tokens: &TokenStream) -> TokenStream {
    quote::quote!(#tokens,)
}

/// The condition and the edge of a `when`.
fn when(keyword: &Ident, inside: TokenStream) -> Result<(Condition, TokenStream)> {
    match &list::split(inside)?[..] {
        [condition, edge] if !is_edge(condition) || is_edge(edge) => {
            Ok((Condition::parse(condition.clone())?, edge.clone()))
        }
        arguments => Err(wrong_arguments(keyword, "a condition", arguments, WHEN)),
    }
}

fn on(input: ParseStream) -> Result<Trigger> {
    let hook = list::expect(input, input.span(), "the name of a hook", ON)?;
    let patterns = list::parentheses(input).map(list::split).transpose()?;
    let condition = match input.parse::<Option<Token![if]>>()? {
        Some(word) if input.is_empty() => {
            return Err(error(word.span, "expected a condition", "write one, or remove the `if`"));
        }
        Some(_) => Some(Condition::parse(input.parse()?)?),
        None if input.is_empty() => None,
        None => {
            let help = "write it like `on(key(Key::Escape), ..)`, or `on(hit if damage > 20, ..)`";
            return Err(error(
                input.span(),
                "`on` names a hook, and then any patterns and `if`",
                help,
            ));
        }
    };
    Ok(Trigger::On { hook, patterns, condition })
}

fn wrong_arguments(
    keyword: &Ident,
    first: &str,
    arguments: &[TokenStream],
    example: &str,
) -> syn::Error {
    let (span, help) = match arguments {
        [_, .., last] if arguments.len() > 2 && is_edge(&arguments[1]) => {
            (last.span(), format!("write a second `{keyword}` for the other edge"))
        }
        [_, second, _, ..] => (second.span(), "join the conditions with `&&` or `||`".to_owned()),
        _ => (keyword.span(), format!("write it like `{example}`")),
    };
    error(span, format!("`{keyword}` takes {first}, and then one edge"), help)
}

/// `word(inside)`.
fn call(tokens: &TokenStream) -> Option<(Ident, TokenStream)> {
    match &tokens.clone().into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Ident(word), TokenTree::Group(group)]
            if group.delimiter() == Delimiter::Parenthesis =>
        {
            Some((word.clone(), group.stream()))
        }
        _ => None,
    }
}

/// Whether `tokens` can only be meant as an edge, which a lone `pop` or `quit` need not be.
fn is_edge(tokens: &TokenStream) -> bool {
    call(tokens).is_some_and(|(word, inside)| {
        deed::WORDS.iter().any(|it| word == it)
            && inside.to_string().starts_with(char::is_uppercase)
    })
}
