//! The user's own expressions, which stay tokens: durations, and the defaults and answers of queries.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::tokens::{map_tokens, unraw};

/// Keeps whole each `$fragment` of a `macro_rules`, as rustc does for none that a macro hands back.
///
/// ```text
/// #[state(after($time * 2, pop))] // with `1 + 1` for `$time`, this would be 3
/// ```
pub fn bracket_fragments(expression: TokenStream) -> TokenStream {
    map_tokens(expression, &|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None && is_compound(&group) => {
            let inside = group.stream();
            quote!((#inside))
        }
        token => token.into(),
    })
}

/// Not so a path or a statement, which brackets would spoil.
fn is_compound(fragment: &Group) -> bool {
    let words: Vec<String> = fragment.stream().into_iter().map(|it| it.to_string()).collect();
    let is_statement = words.iter().any(|word| word == ";") || words.starts_with(&["let".into()]);
    words.len() > 1 && !is_statement && syn::parse2::<syn::TypePath>(fragment.stream()).is_err()
}

/// Where an expression uses the local `name`: as an identifier, or in a format string.
pub fn mention(expression: &TokenStream, name: &str) -> Option<Ident> {
    let mut after_dot = false;
    expression.clone().into_iter().find_map(|token| {
        let is_dot = matches!(&token, TokenTree::Punct(it) if it.as_char() == '.' && !after_dot);
        match (std::mem::replace(&mut after_dot, is_dot), token) {
            (false, TokenTree::Ident(it)) => {
                Some(it).filter(|it| unraw(it) == name && (name == "self" || !is_keyword(it)))
            }
            (_, TokenTree::Group(group)) => mention(&group.stream(), name),
            (_, TokenTree::Literal(text)) => {
                let is_captured = ['}', ':']
                    .iter()
                    .any(|end| text.to_string().contains(&format!("{{{name}{end}")));
                is_captured.then(|| Ident::new(name, text.span()))
            }
            (_, TokenTree::Ident(_) | TokenTree::Punct(_)) => None,
        }
    })
}

fn is_keyword(word: &Ident) -> bool {
    syn::parse2::<Ident>(word.to_token_stream()).is_err()
}

/// Gives each use of one of `names` its hygiene, be it from a `macro_rules` or from its caller.
pub fn unify(expression: &TokenStream, names: &[Ident]) -> TokenStream {
    map_tokens(expression.clone(), &|mut token| {
        if let TokenTree::Ident(word) = &mut token {
            if let Some(name) = names.iter().find(|name| unraw(name) == unraw(word)) {
                word.set_span(word.span().resolved_at(name.span()));
            }
        }
        token.into()
    })
}

/// An expression as people write it: `0.6 / arena.speed`.
pub fn expression_text(tokens: &TokenStream) -> String {
    let (mut text, mut operator, mut after_value) = (String::new(), String::new(), false);
    for token in tokens.clone() {
        let word = match token {
            TokenTree::Punct(punct) => {
                operator.push(punct.as_char());
                if punct.spacing() == Spacing::Joint {
                    continue;
                }
                let operator = std::mem::take(&mut operator);
                text += &match operator.as_str() {
                    "," | ";" | ":" => format!("{operator} "),
                    "." | "::" | "!" | "?" | ".." | "..=" => operator,
                    _ if after_value => format!(" {operator} "),
                    _ => operator,
                };
                after_value = false;
                continue;
            }
            TokenTree::Group(group) => {
                match (group.delimiter(), expression_text(&group.stream())) {
                    (Delimiter::Parenthesis, inner) => format!("({inner})"),
                    (Delimiter::Bracket, inner) => format!("[{inner}]"),
                    (Delimiter::Brace, inner) => format!("{{ {inner} }}"),
                    (Delimiter::None, inner) => inner,
                }
            }
            word => word.to_string(),
        };
        if after_value && !word.starts_with(['(', '[']) {
            text.push(' ');
        }
        text += &word;
        after_value = true;
    }
    text
}
