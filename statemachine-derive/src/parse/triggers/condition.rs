//! The condition of a trigger.

use proc_macro2::{TokenStream, TokenTree};
use syn::Result;

use crate::errors::{error, error_over};
use crate::expression::shape::{find, is_punct, is_word, split_at, stream, trees};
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
        let tokens = trees(&written);
        check_habits(&tokens)?;
        let chain = split_at(&tokens, "&&");
        let links = if chain.iter().any(|link| is_let(link)) { chain } else { vec![&tokens[..]] };
        if let Some(or) = find(&tokens, "||").filter(|_| links.iter().any(|link| is_let(link))) {
            let help = "put that part in parentheses, or write a second trigger";
            return Err(error(tokens[or].span(), "`||` cannot stand beside a `let`", help));
        }
        if !links.iter().all(|link| is_finished(link)) {
            let help = "write it like `hp <= 0`, or `let Some(at) = board.target`";
            return Err(error_over(&written, "this condition is unfinished", help));
        }
        Ok(Self { tests: links.into_iter().map(Test::parse).collect::<Result<_>>()?, written })
    }

    pub fn patterns(&self) -> impl Iterator<Item = &TokenStream> {
        self.tests.iter().filter_map(|test| test.pattern.as_ref())
    }

    pub fn text(&self) -> String {
        expression_text(&self.written)
    }
}

impl Test {
    fn parse(tokens: &[TokenTree]) -> Result<Self> {
        let (pattern, expression) = match find(tokens, "=").filter(|_| is_let(tokens)) {
            Some(equals) => (Some(stream(&tokens[1..equals])), &tokens[equals + 1..]),
            None => (None, tokens),
        };
        check_assignment(expression)?;
        Ok(Self { pattern, expression: bracket_fragments(stream(expression)) })
    }
}

fn is_let(link: &[TokenTree]) -> bool {
    link.first().is_some_and(|first| is_word(first, "let"))
}

/// Whether `link` has an expression, and a pattern if it needs one.
fn is_finished(link: &[TokenTree]) -> bool {
    match is_let(link) {
        true => find(link, "=").is_some_and(|equals| equals > 1 && equals + 1 < link.len()),
        false => !link.is_empty(),
    }
}

/// Refuses the ways in which a `match`, or another library, writes a guard.
fn check_habits(tokens: &[TokenTree]) -> Result<()> {
    let (problem, help) = match tokens {
        [first, rest @ ..]
            if is_word(first, "if") && !rest.iter().any(|it| is_word(it, "else")) =>
        {
            ("this condition needs no `if`", "remove it")
        }
        [first, ..] if is_punct(first, '|') || is_word(first, "move") => (
            "a condition is an expression, not a closure",
            "write just the closure's body, which sees `self` and the context by name",
        ),
        [TokenTree::Literal(text)] if text.to_string().ends_with('"') => {
            ("a condition is an expression, not a string", "remove the quotes")
        }
        [only] if is_word(only, "_") || is_word(only, "else") => {
            ("expected a condition", "for one that always holds, write `true`")
        }
        _ => return Ok(()),
    };
    Err(error(tokens[0].span(), problem, help))
}

fn check_assignment(tokens: &[TokenTree]) -> Result<()> {
    // The `=` of an `if let` further on assigns nothing.
    let tokens = tokens.split(|token| is_word(token, "let")).next().unwrap_or_default();
    let update = ["+=", "-=", "*=", "/=", "|=", "&="].iter().find_map(|it| find(tokens, it));
    let (at, help) = match (find(tokens, "="), update) {
        (Some(at), _) => (at, "compare with `==`, or match with `let pattern = ..`"),
        (None, Some(at)) => (at, "change it in a hook, and test the result here"),
        (None, None) => return Ok(()),
    };
    Err(error(tokens[at].span(), "a condition only reads, and this assigns", help))
}
