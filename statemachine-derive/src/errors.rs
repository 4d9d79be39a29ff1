//! Gathers every error, so that one build shows them all.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Type};

use crate::recovery;

#[derive(Default)]
pub struct Errors(Vec<Error>);

impl Errors {
    pub fn push(&mut self, error: Error) {
        self.0.push(error);
    }

    pub fn at(&mut self, span: Span, problem: impl Display, help: impl Display) {
        self.push(error(span, problem, help));
    }

    pub fn over(&mut self, tokens: impl ToTokens, problem: impl Display, help: impl Display) {
        self.push(error_over(tokens, problem, help));
    }

    /// Reports the `second` of two equal items, each of which reads like `item`.
    pub fn declared_twice(&mut self, second: impl ToTokens, item: impl Display) {
        self.over(second, format!("`{item}` is declared twice"), "remove one");
    }

    /// Reports `error`, and gives a type to stand in for the one that was not understood.
    pub fn unknown_type(&mut self, error: Error) -> Type {
        let stand_in = recovery::unknown_type(error.span());
        self.push(error);
        stand_in
    }

    pub fn emit_before(self, code: TokenStream) -> TokenStream {
        let errors = self.0.into_iter().map(Error::into_compile_error);
        quote!(#(#errors)* #code)
    }
}

pub fn error(span: Span, problem: impl Display, help: impl Display) -> Error {
    Error::new(span, message(problem, help))
}

/// Underlines all of `tokens`, which a `Span` cannot do on stable Rust.
pub fn error_over(tokens: impl ToTokens, problem: impl Display, help: impl Display) -> Error {
    Error::new_spanned(tokens, message(problem, help))
}

fn message(problem: impl Display, help: impl Display) -> String {
    format!("{problem}\nhelp: {help}")
}

/// "`a`, `b` and `c`", cut short so that an error stays small.
pub fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    const MOST: usize = 16;
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    if names.len() > MOST {
        let rest = names.split_off(MOST - 1).len();
        names.push(format!("{rest} more"));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
