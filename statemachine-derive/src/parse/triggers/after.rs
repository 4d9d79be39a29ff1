//! `after(duration, when(condition, edge).., edge)`.

use proc_macro2::{Ident, TokenStream};
use syn::parse::ParseStream;
use syn::{Error, Result};

use super::{Rule, Trigger, deed, ends_with_edge, when};
use crate::errors::{Errors, error, error_over};
use crate::expression::shape::call;
use crate::expression::{bracket_fragments, expression_text};
use crate::parse::list;

const EXAMPLE: &str = "after(0.5, goto(Idle))";

#[derive(Clone)]
pub struct Duration {
    pub expression: TokenStream,
    /// It is written in `once(..)`.
    pub is_once: bool,
}

impl Duration {
    fn parse(written: &TokenStream) -> Result<Self> {
        let Some((word, inside)) = call(written).filter(|(word, _)| word == "once") else {
            return Ok(Self { expression: bracket_fragments(written.clone()), is_once: false });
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
    /// Reads the list of an `after`. A rule is `None` after a mistake that has been reported.
    pub fn parse_timer(
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<(Duration, Vec<Option<Self>>)> {
        let arguments = list::split(list::arguments(input, keyword, EXAMPLE)?)?;
        let (duration, choices) = match &arguments[..] {
            [duration, first, ..] if ends_with_edge(duration, first) => {
                (Duration::parse(duration)?, &arguments[1..])
            }
            _ => {
                let help = format!("write it like `{EXAMPLE}`; without an edge, write `timed`");
                return Err(error(keyword.span(), "`after` takes a duration and an edge", help));
            }
        };
        let mut rules = Vec::new();
        for (position, choice) in choices.iter().enumerate() {
            let when = call(choice).filter(|(word, _)| word == "when");
            let (word, condition, edge) = match (when, choices.get(position + 1)) {
                (Some((word, inside)), _) => {
                    let (condition, edge) = when::arguments(&word, inside)?;
                    (word, Some(condition), edge)
                }
                (None, None) => (keyword.clone(), None, choice.clone()),
                (None, Some(next)) => return Err(not_last(choice, next)),
            };
            let trigger = Trigger::After { duration: duration.clone(), condition };
            rules.push(Self::new(&word, trigger, edge, errors)?);
        }
        Ok((duration, rules))
    }
}

/// The error for a `choice` that is no `when`, and yet has another after it.
fn not_last(choice: &TokenStream, next: &TokenStream) -> Error {
    if deed::is_edge(choice) {
        let help = "to choose among several, list `when(condition, edge)`s before that edge";
        return error_over(next, "`after` ends at its first edge without a `when`", help);
    }
    let help = "put a condition in `when(condition, edge)`, and a random wait in `once(..)`";
    error_over(choice, "`after` takes one duration, and then its edges", help)
}
