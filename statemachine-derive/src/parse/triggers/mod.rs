//! `when(..)`, `on(..)` and `after(..)`.

mod after;
mod condition;
mod deed;
mod on;
mod value;
mod when;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Result;
use syn::parse::ParseStream;

pub use after::Duration;
pub use condition::Condition;
pub use deed::Deed;
pub use value::{Fields, Value};

use crate::errors::{Errors, error, error_over};
use crate::expression::expression_text;
use crate::expression::shape::{find, stream, trees};

/// A trigger with what it does. An `after` makes one for each of its edges.
#[derive(Clone)]
pub struct Rule {
    pub trigger: Trigger,
    pub deed: Deed,
    /// Where the `when`, `on` or `after` is written.
    pub span: Span,
    /// Where the first word of the deed is, such as `goto`.
    pub keyword: Span,
}

#[derive(Clone)]
pub enum Trigger {
    When(Condition),
    On { hook: Ident, patterns: Option<Vec<TokenStream>>, condition: Option<Condition> },
    After { duration: Duration, condition: Option<Condition> },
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

impl Rule {
    /// Reads the list of a `when` or an `on`. `None` after a mistake that has been reported.
    pub fn parse(keyword: &Ident, input: ParseStream, errors: &mut Errors) -> Result<Option<Self>> {
        let (trigger, edge) = if keyword == "when" {
            when::parse(keyword, input)?
        } else {
            on::parse(keyword, input)?
        };
        Self::new(keyword, trigger, edge, errors)
    }

    fn new(
        keyword: &Ident,
        trigger: Trigger,
        edge: TokenStream,
        errors: &mut Errors,
    ) -> Result<Option<Self>> {
        let Some((word, deed)) = Deed::parse(edge, errors)? else { return Ok(None) };
        if matches!(deed, Deed::Stay) && !matches!(trigger, Trigger::On { .. }) {
            let help = "remove it, and add the opposite of its condition to the later triggers";
            return Err(error(word.span(), "only `on` can `stay`, to consume an event", help));
        }
        Ok(Some(Self { trigger, deed, span: keyword.span(), keyword: word.span() }))
    }

    /// All the patterns that bind names for its condition and value, with a comma after each.
    pub fn bindings(&self) -> TokenStream {
        let lets = self.trigger.condition().into_iter().flat_map(Condition::patterns);
        let patterns = self.trigger.patterns().iter().chain(lets);
        quote!(#(#patterns,)*)
    }

    /// All its expressions but a duration, with a comma after each.
    pub fn expressions(&self) -> TokenStream {
        let tests = self.trigger.condition().into_iter().flat_map(|it| &it.tests);
        let (tests, value) = (tests.map(|test| &test.expression), self.deed.value());
        quote!(#(#tests,)* #value,)
    }
}

/// Whether `first` and `second` are in the right order for a trigger. A hook or a function may be
/// named like an edge.
fn ends_with_edge(first: &TokenStream, second: &TokenStream) -> bool {
    deed::is_edge(second) || !deed::is_edge(first)
}

/// The error for a `when` or an `on` whose `arguments` are not what it `waits_for` and an edge.
fn wrong_arguments(
    keyword: &Ident,
    waits_for: &str,
    arguments: &[TokenStream],
    example: &str,
) -> syn::Error {
    let arrow = |tokens: &TokenStream| {
        let tokens = trees(tokens);
        find(&tokens, "=>").map(|at| stream(&tokens[at..at + 2]))
    };
    let (blamed, help) = match (arguments, arguments.first().and_then(arrow)) {
        ([_], Some(arrow)) => (arrow, format!("put a comma between them, as in `{example}`")),
        ([_, edge, other, ..], _) if deed::is_edge(edge) && deed::is_edge(other) => {
            (other.clone(), format!("write a second `{keyword}` for the other edge"))
        }
        ([_, edge, action, ..], _) if deed::is_edge(edge) => {
            (action.clone(), deed::ACTION_HELP.to_owned())
        }
        ([_, second, _, ..], _) => {
            (second.clone(), "join the conditions with `&&` or `||`".to_owned())
        }
        (_, _) => (quote!(#keyword), format!("write it like `{example}`")),
    };
    error_over(blamed, format!("`{keyword}` takes {waits_for}, and then one edge"), help)
}
