//! The user's own expressions, which stay tokens: conditions, values, durations and answers.

pub mod shape;
mod text;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use shape::{has_token, is_punct, is_word, joined_signs, trees};
pub use text::expression_text;

use crate::tokens::{map_tokens, refill, respan, same_name, unraw};

/// Puts brackets around each `$fragment` of a `macro_rules`. rustc no longer keeps one whole once a
/// procedural macro has handed it back.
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

/// Whether `fragment` has several tokens, and is no path or statement, which brackets would spoil.
fn is_compound(fragment: &Group) -> bool {
    let words: Vec<String> = fragment.stream().into_iter().map(|it| it.to_string()).collect();
    let is_statement = words.iter().any(|word| word == ";") || words.starts_with(&["let".into()]);
    words.len() > 1 && !is_statement && syn::parse2::<syn::TypePath>(fragment.stream()).is_err()
}

/// Where an expression uses the local `name`: as an identifier, or in a format string.
pub fn mention(expression: &TokenStream, name: &str) -> Option<Ident> {
    let tokens = trees(expression);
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
    let is_member = match &tokens[..index] {
        // What follows `..` is a range's end or a struct's base.
        [.., first, last] if is_punct(first, '.') && is_punct(last, '.') => false,
        [.., first, last] if is_punct(first, ':') && is_punct(last, ':') => true,
        before => before.last().is_some_and(|last| is_punct(last, '.')),
    };
    !is_member && !tokens.get(index + 1).is_some_and(|next| is_punct(next, ':'))
}

/// A [`mention`] in which `name` is surely a variable from outside, which `expression` does not bind.
pub fn free_mention(expression: &TokenStream, name: &str) -> Option<Ident> {
    let binds = |token: &TokenTree| ["let", "for", "match"].iter().any(|it| is_word(token, it));
    let is_called = || expression_text(expression).contains(&format!("{name}("));
    mention(expression, name).filter(|_| {
        !has_token(expression, &binds) && !is_called() && !may_have_closure_or_macro(expression)
    })
}

/// Within a closure or a macro, a name or a `?` can mean something else.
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
        TokenTree::Group(group) => {
            refill(group, replace_local(&group.stream(), name, replace)).into_token_stream()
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

/// Gives each use of one of `names` the hygiene of that name, so that the two meet even if a
/// `macro_rules` wrote one and its caller the other.
pub fn unify(expression: &TokenStream, names: &[Ident]) -> TokenStream {
    respan(expression, &|token| {
        let is_it = |name: &&Ident| matches!(token, TokenTree::Ident(it) if same_name(it, name));
        names.iter().find(is_it).map_or(token.span(), |name| token.span().resolved_at(name.span()))
    })
}
