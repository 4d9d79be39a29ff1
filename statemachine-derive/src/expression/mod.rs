//! The user's own expressions, which stay tokens: conditions, values, durations and answers.

pub mod shape;
mod text;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use shape::{has_token, is_word, joined_signs, trees};
pub use text::expression_text;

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

/// The same, but only where `name` is surely a variable from outside, which nothing here binds.
pub fn free_mention(expression: &TokenStream, name: &str) -> Option<Ident> {
    let binds = |token: &TokenTree| ["let", "for", "match"].iter().any(|it| is_word(token, it));
    let is_called = || expression_text(expression).contains(&format!("{name}("));
    mention(expression, name).filter(|_| {
        !has_token(expression, &binds) && !is_called() && !may_have_closure_or_macro(expression)
    })
}

/// Within either, a name or a `?` can mean something else.
pub fn may_have_closure_or_macro(expression: &TokenStream) -> bool {
    let text = expression_text(expression);
    ["|", "!(", "![", "!{", "async"].iter().any(|sign| text.contains(sign))
}

/// `expression` with each use of the local `name` replaced. `replace` is also told whether that use
/// is a receiver, as in `name.hp`.
pub fn replace_local(
    expression: &TokenStream,
    name: &str,
    replace: &mut dyn FnMut(&Ident, bool) -> TokenStream,
) -> TokenStream {
    let tokens = trees(expression);
    let replaced = tokens.iter().enumerate().map(|(index, token)| match token {
        TokenTree::Ident(it) if unraw(it) == name && is_local(&tokens, index) => {
            replace(it, is_member_access(&tokens[index + 1..]))
        }
        TokenTree::Group(old) => {
            let mut new = Group::new(old.delimiter(), replace_local(&old.stream(), name, replace));
            new.set_span(old.span());
            new.into_token_stream()
        }
        token => token.into_token_stream(),
    });
    replaced.collect()
}

/// Whether `tokens` begin with a field or a method. `into_iter` and its like do not count, since
/// they take the reference itself.
fn is_member_access(tokens: &[TokenTree]) -> bool {
    joined_signs(tokens) == "."
        && tokens.get(1).is_some_and(|it| !it.to_string().starts_with("into"))
}

/// Whether `expression` uses `name`, and only as a receiver. There a `&mut` reads just as a `&` does.
pub fn is_only_receiver(expression: &TokenStream, name: &str) -> bool {
    let mut uses = Vec::new();
    replace_local(expression, name, &mut |_, is_receiver| {
        uses.push(is_receiver);
        TokenStream::new()
    });
    !uses.is_empty() && !uses.contains(&false)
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
