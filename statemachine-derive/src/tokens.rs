//! Small operations on token streams.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

pub fn unraw(name: &Ident) -> String {
    name.unraw().to_string()
}

pub fn last_segment(path: &syn::Path) -> String {
    path.segments.last().map_or_else(String::new, |segment| segment.ident.to_string())
}

/// Moves `tokens` to `place`, where errors about them will then point. Names resolve as before.
pub fn relocate(tokens: impl ToTokens, place: Span) -> TokenStream {
    map_tokens(tokens.into_token_stream(), &|mut token| {
        token.set_span(token.span().located_at(place));
        token.into()
    })
}

/// A span that points at `place` but belongs to the macro, so that lints leave it alone.
pub fn generated_at(place: Span) -> Span {
    Span::call_site().located_at(place)
}

/// Makes the user's `tokens` the macro's own, where a lint would blame them for generated code.
pub fn adopt(tokens: impl ToTokens) -> TokenStream {
    map_tokens(tokens.into_token_stream(), &|mut token| {
        // `$crate` finds its crate by its span.
        if token.to_string() != "$crate" {
            token.set_span(generated_at(token.span()));
        }
        token.into()
    })
}

/// Spells out `Self`, which would mean another type where the tokens are going.
pub fn replace_self(tokens: impl ToTokens, ty: &TokenStream) -> TokenStream {
    map_tokens(tokens.into_token_stream(), &|token| match token {
        TokenTree::Ident(name) if name == "Self" => relocate(ty, name.span()),
        token => token.into(),
    })
}

pub fn map_tokens(tokens: TokenStream, map: &dyn Fn(TokenTree) -> TokenStream) -> TokenStream {
    let map_inside = |token| match token {
        TokenTree::Group(old) => {
            let mut new = Group::new(old.delimiter(), map_tokens(old.stream(), map));
            new.set_span(old.span());
            map(new.into())
        }
        token => map(token),
    };
    let mapped = tokens.into_iter().map(map_inside);
    quote!(#(#mapped)*)
}

/// Every identifier, at any depth.
pub fn identifiers(tokens: TokenStream) -> Vec<Ident> {
    let mut found = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Ident(name) => found.push(name),
            TokenTree::Group(group) => found.extend(identifiers(group.stream())),
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
    found
}

/// The lifetimes in `tokens`, and the identifiers that could name something in scope.
pub fn mentioned_names(tokens: impl ToTokens) -> HashSet<String> {
    let mut names = HashSet::new();
    let mut streams = vec![tokens.into_token_stream()];
    while let Some(stream) = streams.pop() {
        let mut punctuation = String::new();
        for token in stream {
            match token {
                TokenTree::Punct(punct) => {
                    punctuation.push(punct.as_char());
                    continue;
                }
                TokenTree::Ident(name) if punctuation.ends_with('\'') => {
                    names.extend([format!("'{name}")])
                }
                TokenTree::Ident(name) if !punctuation.ends_with("::") => {
                    names.extend([unraw(&name)])
                }
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Ident(_) | TokenTree::Literal(_) => {}
            }
            punctuation.clear();
        }
    }
    names
}

/// A type or path as people write it: `Vec<(u8, &'static str)>`, without a space at every token.
pub fn spelling(tokens: impl ToTokens) -> String {
    let mut text = String::new();
    spell(tokens.into_token_stream(), &mut text);
    text.replace(", )", ",)").trim_end().to_owned()
}

fn spell(tokens: TokenStream, text: &mut String) {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut after_prefix = false;
    for token in tokens {
        let is_lifetime_name = text.ends_with('\'');
        if after_prefix && !matches!(token, TokenTree::Punct(ref punct) if punct.as_char() != '&') {
            text.push(' ');
        }
        after_prefix = false;
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                spell(group.stream(), text);
                text.push_str(close);
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                c @ (',' | ';') => text.extend([c, ' ']),
                c @ ('+' | '=') => text.extend([' ', c, ' ']),
                '>' if text.ends_with('-') => {
                    text.pop();
                    text.push_str(" -> ");
                }
                c => text.push(c),
            },
            word => {
                if text.ends_with(is_word) {
                    text.push(' ');
                }
                let word = word.to_string();
                text.push_str(&word);
                after_prefix = is_lifetime_name || word == "mut" || word == "const";
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lex(source: &str) -> TokenStream {
        source.parse().unwrap()
    }

    #[test]
    fn spells_types_as_rustfmt_does() {
        for ty in [
            "Vec<(u8, &'static str)>",
            "&'a mut [u8; 4]",
            "Box<dyn Fn(u8) -> u8 + Send>",
            "Box<dyn Iterator<Item = (u8,)>>",
            "crate::r#type::Cow<'a, Меню>",
        ] {
            assert_eq!(spelling(lex(ty)), ty);
        }
    }

    #[test]
    fn a_later_path_segment_is_no_mention() {
        let names = mentioned_names(lex("&'a [other::T; N]"));
        assert_eq!(names, ["'a", "other", "N"].map(String::from).into());
    }
}
