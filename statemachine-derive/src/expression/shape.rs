//! What can be told of an expression or a pattern from its outermost tokens.

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};

use crate::tokens::every_token;

pub fn trees(tokens: &TokenStream) -> Vec<TokenTree> {
    tokens.clone().into_iter().collect()
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

pub fn is_punct(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == sign)
}

/// The spans of the first token and of the last, which stable Rust cannot join.
pub fn ends(tokens: &TokenStream) -> (Span, Span) {
    let mut spans = tokens.clone().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// The two parts of `word(inside)`.
pub fn call(tokens: &TokenStream) -> Option<(Ident, TokenStream)> {
    match &trees(tokens)[..] {
        [TokenTree::Ident(word), TokenTree::Group(group)]
            if group.delimiter() == Delimiter::Parenthesis =>
        {
            Some((word.clone(), group.stream()))
        }
        _ => None,
    }
}

/// Where `operator` first stands by itself, or before a prefix such as the `&` of `=&x`.
pub fn find(tokens: &[TokenTree], operator: &str) -> Option<usize> {
    let is_prefix = |rest: &str| rest.chars().all(|it| "&*!-".contains(it));
    let mut start = 0;
    while start < tokens.len() {
        let signs = joined_signs(&tokens[start..]);
        if signs.strip_prefix(operator).is_some_and(is_prefix) {
            return Some(start);
        }
        start += signs.len().max(1);
    }
    None
}

/// The punctuation with which `tokens` begin, as far as the first space.
pub fn joined_signs(tokens: &[TokenTree]) -> String {
    let mut signs = String::new();
    for token in tokens {
        let TokenTree::Punct(punct) = token else { break };
        signs.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    signs
}

pub fn split_at<'a>(mut tokens: &'a [TokenTree], operator: &str) -> Vec<&'a [TokenTree]> {
    let mut parts = Vec::new();
    while let Some(at) = find(tokens, operator) {
        parts.push(&tokens[..at]);
        tokens = &tokens[at + operator.len()..];
    }
    parts.push(tokens);
    parts
}

/// Whether `expression` may call a function or a macro. `Some(..)` and its like call none.
pub fn has_call(expression: &TokenStream) -> bool {
    let tokens = trees(expression);
    tokens.iter().enumerate().any(|(index, token)| {
        let TokenTree::Group(group) = token else { return false };
        let has_arguments = group.delimiter() == Delimiter::Parenthesis;
        let is_call = match &tokens[..index] {
            [.., TokenTree::Ident(_), bang] if is_punct(bang, '!') => true,
            [.., TokenTree::Ident(name)] => {
                has_arguments && !name.to_string().starts_with(char::is_uppercase)
            }
            [.., TokenTree::Punct(before)] => has_arguments && before.as_char() == '>',
            [.., _] => has_arguments,
            [] => false,
        };
        is_call || has_call(&group.stream())
    })
}

/// Whether some token, at any depth, is `wanted`.
pub fn has_token(tokens: &TokenStream, wanted: &dyn Fn(&TokenTree) -> bool) -> bool {
    every_token(tokens).iter().any(wanted)
}

/// Whether the place of a `history` is given by a reference to it: `tab`, `&mut app.tab` or
/// `app.tab_mut()`.
pub fn refers_to_place(place: &TokenStream) -> bool {
    match &trees(place)[..] {
        [TokenTree::Group(group)] => refers_to_place(&group.stream()),
        [TokenTree::Punct(first), ..] => first.as_char() == '&',
        [.., TokenTree::Group(last)] => last.delimiter() == Delimiter::Parenthesis,
        tokens => tokens.len() == 1,
    }
}
