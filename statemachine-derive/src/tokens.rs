//! Small operations on token streams.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// Tokens that are repeated for each state. To interpolate a `TokenStream`, even an empty one, takes
/// several calls into the compiler, and these take none.
#[derive(Clone, Default)]
pub struct Fragment(Vec<TokenTree>);

impl Fragment {
    pub fn of(tokens: impl ToTokens) -> Self {
        Self(tokens.into_token_stream().into_iter().collect())
    }

    pub fn path(outer: &Ident, inner: &Ident) -> Self {
        let [first, second] = [Spacing::Joint, Spacing::Alone].map(|it| Punct::new(':', it).into());
        Self(vec![outer.clone().into(), first, second, inner.clone().into()])
    }
}

impl ToTokens for Fragment {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().cloned());
    }
}

pub fn unraw(name: &Ident) -> String {
    let name = name.to_string();
    name.strip_prefix("r#").map(str::to_owned).unwrap_or(name)
}

/// Whether two names are one, as `hit` and `r#hit` are.
pub fn same_name(a: &Ident, b: &Ident) -> bool {
    unraw(a) == unraw(b)
}

pub fn last_segment(path: &syn::Path) -> String {
    path.segments.last().map_or_else(String::new, |segment| segment.ident.to_string())
}

/// Moves `tokens` to `place`, where errors about them will then point. Names resolve as before.
pub fn relocate(tokens: impl ToTokens, place: Span) -> TokenStream {
    respan(tokens, &|token| token.span().located_at(place))
}

/// A span that points at `place` but belongs to the macro, so that lints leave it alone.
pub fn generated_at(place: Span) -> Span {
    Span::call_site().located_at(place)
}

/// Makes the user's `tokens` the macro's own, where a lint would blame them for generated code.
pub fn adopt(tokens: impl ToTokens) -> TokenStream {
    respan(tokens, &|token| match token.to_string().as_str() {
        // `$crate` finds its crate by its span.
        "$crate" => token.span(),
        _ => generated_at(token.span()),
    })
}

/// Gives each token, at any depth, the span that `span_of` picks for it.
pub fn respan(tokens: impl ToTokens, span_of: &dyn Fn(&TokenTree) -> Span) -> TokenStream {
    map_tokens(tokens.into_token_stream(), &|mut token| {
        token.set_span(span_of(&token));
        token.into()
    })
}

/// Spells out `Self`, which would mean another type where the tokens are going.
pub fn replace_self(tokens: impl ToTokens, ty: &dyn ToTokens) -> TokenStream {
    map_tokens(tokens.into_token_stream(), &|token| match token {
        TokenTree::Ident(name) if name == "Self" => relocate(ty, name.span()),
        token => token.into(),
    })
}

pub fn map_tokens(tokens: TokenStream, map: &dyn Fn(TokenTree) -> TokenStream) -> TokenStream {
    let map_inside = |token| match token {
        TokenTree::Group(group) => map(refill(&group, map_tokens(group.stream(), map)).into()),
        token => map(token),
    };
    let mapped = tokens.into_iter().map(map_inside);
    quote!(#(#mapped)*)
}

/// The brackets of `group`, with their span, around other `contents`.
pub fn refill(group: &Group, contents: TokenStream) -> Group {
    let mut refilled = Group::new(group.delimiter(), contents);
    refilled.set_span(group.span());
    refilled
}

/// Every token at any depth, in the order written. A group comes before its contents.
pub fn every_token(tokens: impl ToTokens) -> Vec<TokenTree> {
    let mut found = Vec::new();
    for token in tokens.into_token_stream() {
        found.push(token.clone());
        if let TokenTree::Group(group) = token {
            found.extend(every_token(group.stream()));
        }
    }
    found
}

/// Every identifier, at any depth.
pub fn identifiers(tokens: impl ToTokens) -> Vec<Ident> {
    let name = |token| if let TokenTree::Ident(name) = token { Some(name) } else { None };
    every_token(tokens).into_iter().filter_map(name).collect()
}

/// `WindUp` as `wind_up`, and `HUDMenu` as `hud_menu`.
pub fn snake_case(name: &Ident) -> String {
    let letters: Vec<char> = unraw(name).chars().collect();
    let mut snake = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let (before, after) = (letters[..index].last(), letters.get(index + 1));
        let starts_word = |it: &char| {
            *it != '_' && (!it.is_uppercase() || after.is_some_and(|it| it.is_lowercase()))
        };
        if letter.is_uppercase() && before.is_some_and(starts_word) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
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
                if text.ends_with(is_word) || text.ends_with(['>', ')', ']']) {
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
            "<Vec<u8> as IntoIterator>::Item",
            "<[u8] as ToOwned>::Owned",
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
