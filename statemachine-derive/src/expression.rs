//! The user's own expressions, which stay tokens: conditions, values, durations and answers.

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
    let tokens: Vec<TokenTree> = expression.clone().into_iter().collect();
    tokens.iter().enumerate().find_map(|(index, token)| match token {
        TokenTree::Ident(it) => {
            let is_it = unraw(it) == name && (name == "self" || !is_keyword(it));
            (is_it && is_local(&tokens, index)).then(|| it.clone())
        }
        TokenTree::Group(group) => mention(&group.stream(), name),
        TokenTree::Literal(text) => {
            let is_captured =
                ['}', ':'].iter().any(|end| text.to_string().contains(&format!("{{{name}{end}")));
            is_captured.then(|| Ident::new(name, text.span()))
        }
        TokenTree::Punct(_) => None,
    })
}

/// Whether the word at `index` can be a local: it is no field, method, or part of a path.
fn is_local(tokens: &[TokenTree], index: usize) -> bool {
    let punct = |back: usize, ahead: usize| match tokens.get((index + ahead).wrapping_sub(back)) {
        Some(TokenTree::Punct(it)) => it.as_char(),
        _ => ' ',
    };
    let is_member = match (punct(2, 0), punct(1, 0)) {
        (before, '.') => before != '.',
        (before, last) => (before, last) == (':', ':'),
    };
    !is_member && punct(0, 1) != ':'
}

/// `expression` with `name` for each `self`, which no `let` can bind anew.
pub fn rename_self(expression: &TokenStream, name: &str) -> TokenStream {
    let tokens: Vec<TokenTree> = expression.clone().into_iter().collect();
    let rename = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(it) if it == "self" && is_local(&tokens, index) => {
            Ident::new(name, it.span()).into()
        }
        TokenTree::Group(old) => {
            let mut new = Group::new(old.delimiter(), rename_self(&old.stream(), name));
            new.set_span(old.span());
            new.into()
        }
        token => token.clone(),
    };
    tokens.iter().enumerate().map(rename).collect::<TokenStream>()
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
    let mut after_keyword = false;
    for token in tokens.clone() {
        let word = match token {
            TokenTree::Punct(punct) => {
                operator.push(punct.as_char());
                if punct.spacing() == Spacing::Joint {
                    continue;
                }
                let operator = std::mem::take(&mut operator);
                let ends_value = operator == "?";
                text += &match operator.as_str() {
                    "," | ";" | ":" => format!("{operator} "),
                    "!" if after_keyword => " !".to_owned(),
                    "." | "::" | "!" | "?" | ".." | "..=" | "?." => operator,
                    _ if after_keyword => format!(" {operator}"),
                    _ if after_value => format!(" {operator} "),
                    _ => operator,
                };
                (after_value, after_keyword) = (ends_value, false);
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
        if after_keyword || after_value && !word.starts_with(['(', '[']) {
            text.push(' ');
        }
        text += &word;
        after_keyword = ["let", "if", "match", "in", "mut"].contains(&word.as_str());
        after_value = true;
    }
    text
}
