//! `when(condition, edge)`.

use proc_macro2::{Ident, TokenStream};
use syn::Result;
use syn::parse::ParseStream;

use super::{Condition, Trigger, ends_with_edge, wrong_arguments};
use crate::parse::list;

const EXAMPLE: &str = "when(body.hp <= 0, goto(Dead))";

/// The trigger that follows `keyword`, and its edge.
pub fn parse(keyword: &Ident, input: ParseStream) -> Result<(Trigger, TokenStream)> {
    let (condition, edge) = arguments(keyword, list::arguments(input, keyword, EXAMPLE)?)?;
    Ok((Trigger::When(condition), edge))
}

/// The condition and the edge that stand `inside` the parentheses of a `when`.
pub fn arguments(keyword: &Ident, inside: TokenStream) -> Result<(Condition, TokenStream)> {
    match &list::split(inside)?[..] {
        [condition, edge] if ends_with_edge(condition, edge) => {
            Ok((Condition::parse(condition.clone())?, edge.clone()))
        }
        arguments => Err(wrong_arguments(keyword, "a condition", arguments, EXAMPLE)),
    }
}
