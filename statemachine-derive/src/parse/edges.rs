//! `goto(..)`, `push(..)` and `reset(..)`.

use proc_macro2::{Ident, Span};
use syn::parse::ParseStream;
use syn::{Path, Result, Token, Type};

use super::list;
use crate::errors::{Errors, error};
use crate::graph::Verb;
use crate::tokens::spelling;

/// A state that is listed under a verb.
pub struct Target {
    pub verb: Verb,
    /// The `goto`, `push` or `reset` that the edge is listed under.
    pub keyword: Span,
    pub name: Ident,
    pub payload: Option<Type>,
}

/// Adds the edges listed after `keyword`, and says whether all were understood.
pub fn parse_into(
    edges: &mut Vec<Target>,
    verb: Verb,
    keyword: &Ident,
    input: ParseStream,
    errors: &mut Errors,
) -> Result<bool> {
    let targets = list::arguments(input, keyword, &format!("{verb}(Menu)"))?;
    Ok(list::each(targets, errors, |input, errors| {
        let target = state_name(input, keyword)?;
        if input.peek(syn::token::Brace) {
            let help = format!(
                "write `{verb}({target})`, and give its fields in `Next::{verb}`; only a trigger gives them here"
            );
            return Err(error(input.span(), "an edge names its target, without its data", help));
        }
        let payload = payload(verb, &target, input, errors)?;
        edges.push(Target { verb, keyword: keyword.span(), name: target, payload });
        Ok(true)
    }))
}

/// A path stands for its last name, since that is how rustc's advice may spell a state.
pub fn state_name(input: ParseStream, keyword: &Ident) -> Result<Ident> {
    // Most are a lone name, which takes syn a fraction of the time.
    if input.peek(syn::Ident) && !input.peek2(Token![::]) && !input.peek2(Token![<]) {
        return input.parse();
    }
    let example = format!("{keyword}(Menu)");
    let path: Path = list::expect(input, input.span(), "the name of a state", &example)?;
    Ok(path.segments[path.segments.len() - 1].ident.clone())
}

fn payload(
    verb: Verb,
    target: &Ident,
    input: ParseStream,
    errors: &mut Errors,
) -> Result<Option<Type>> {
    let Some(tokens) = list::parentheses(input) else {
        return Ok(None);
    };
    if !verb.replaces_layer() {
        let help =
            format!("write `{verb}({target})`, and put the data in the fields of `{target}`");
        errors.at(target.span(), format!("a `{verb}` edge takes no payload type"), help);
        return Ok(None);
    }
    let mut types = Vec::new();
    let example = format!("goto({target}(Score))");
    let understood = list::each(tokens, errors, |input, errors| {
        let parsed = list::expect(input, input.span(), "a type", &example);
        types.push(list::type_or_unknown(parsed, input, errors));
        Ok(true)
    });
    if understood && types.len() != 1 {
        let help = match &types[..] {
            [] => format!("write `goto({target})`, or name a type, as in `{example}`"),
            _ => {
                format!("use a tuple: `goto({target}({}))`", spelling(quote::quote!((#(#types),*))))
            }
        };
        return Err(error(target.span(), "a `goto` edge takes one payload type", help));
    }
    Ok(types.pop())
}
