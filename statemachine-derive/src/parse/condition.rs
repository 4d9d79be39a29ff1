//! The condition of a trigger.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::{Error, Result};

use crate::errors::error;
use crate::expression::{bracket_fragments, expression_text};

#[derive(Clone)]
pub struct Condition {
    pub written: TokenStream,
    /// All of these must hold. There are several only in a chain that has a `let`.
    pub tests: Vec<Test>,
}

#[derive(Clone)]
pub struct Test {
    /// What stands between `let` and `=`.
    pub pattern: Option<TokenStream>,
    pub expression: TokenStream,
}

impl Condition {
    pub fn parse(written: TokenStream) -> Result<Self> {
        let tokens: Vec<TokenTree> = written.clone().into_iter().collect();
        if let [first, rest @ ..] = &tokens[..] {
            if is_word(first, "if") && !rest.iter().any(|token| is_word(token, "else")) {
                return Err(error(first.span(), "this condition needs no `if`", "remove it"));
            }
        }
        let chain = split_at(&tokens, "&&");
        let binds = chain.iter().any(|link| link.first().is_some_and(|it| is_word(it, "let")));
        if let Some(or) = find(&tokens, "||").filter(|_| binds) {
            let help = "put that part in parentheses, or write a second trigger";
            return Err(error(tokens[or].span(), "`||` cannot stand beside a `let`", help));
        }
        let links = if binds { chain } else { vec![&tokens[..]] };
        let tests = links.into_iter().map(|link| Test::parse(link, &written));
        Ok(Self { tests: tests.collect::<Result<_>>()?, written })
    }

    pub fn patterns(&self) -> impl Iterator<Item = &TokenStream> {
        self.tests.iter().filter_map(|test| test.pattern.as_ref())
    }

    pub fn text(&self) -> String {
        expression_text(&self.written)
    }
}

impl Test {
    fn parse(tokens: &[TokenTree], whole: &TokenStream) -> Result<Self> {
        let stream = |tokens: &[TokenTree]| tokens.iter().cloned().collect::<TokenStream>();
        let binds = tokens.first().is_some_and(|first| is_word(first, "let"));
        let (pattern, expression) = match (binds, find(tokens, "=")) {
            (true, Some(at)) if at > 1 && at + 1 < tokens.len() => {
                (Some(stream(&tokens[1..at])), &tokens[at + 1..])
            }
            (false, None) if !tokens.is_empty() => (None, tokens),
            // That of an `if let` or a `match` further on.
            (false, Some(at)) if tokens[..at].iter().any(|it| is_word(it, "let")) => (None, tokens),
            (false, Some(at)) => {
                let help = "compare with `==`, or match with `let pattern = ..`";
                return Err(error(
                    tokens[at].span(),
                    "a condition only reads, and this assigns",
                    help,
                ));
            }
            (_, _) => {
                let help = "write it like `hp <= 0`, or `let Some(at) = board.target`";
                return Err(Error::new_spanned(
                    whole,
                    format!("this condition is unfinished\nhelp: {help}"),
                ));
            }
        };
        Ok(Self { pattern, expression: bracket_fragments(stream(expression)) })
    }
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

/// Where `operator` first stands by itself, or before a prefix such as the `&` of `=&x`.
fn find(tokens: &[TokenTree], operator: &str) -> Option<usize> {
    let mut start = 0;
    while start < tokens.len() {
        let mut run = String::new();
        for token in &tokens[start..] {
            let TokenTree::Punct(punct) = token else { break };
            run.push(punct.as_char());
            if punct.spacing() == Spacing::Alone {
                break;
            }
        }
        let is_prefix = |rest: &str| rest.chars().all(|it| "&*!-".contains(it));
        if run.strip_prefix(operator).is_some_and(is_prefix) {
            return Some(start);
        }
        start += run.len().max(1);
    }
    None
}

fn split_at<'a>(mut tokens: &'a [TokenTree], operator: &str) -> Vec<&'a [TokenTree]> {
    let mut parts = Vec::new();
    while let Some(at) = find(tokens, operator) {
        parts.push(&tokens[..at]);
        tokens = &tokens[at + operator.len()..];
    }
    parts.push(tokens);
    parts
}
