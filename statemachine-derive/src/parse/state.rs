//! `#[state(..)]`.

use proc_macro2::{Ident, Span, TokenStream};
use syn::parse::ParseStream;
use syn::{Attribute, ExprPath, Meta, Result, Token, Type};

use super::edges::{self, Target};
use super::list;
use super::timers::After;
use crate::errors::Errors;
use crate::graph::Verb;
use crate::suggest;

const WORDS: &[&str] = &[
    "initial",
    "goto",
    "push",
    "pop",
    "reset",
    "quit",
    "transparent",
    "through",
    "children",
    "lend",
    "timed",
    "after",
    "while_paused",
];

/// All that a variant's `#[state]` attributes say.
#[derive(Default)]
pub struct Declared {
    pub initial: Option<Span>,
    pub targets: Vec<Target>,
    /// A `pop` without a value.
    pub pop: Option<Span>,
    /// The types of `pop(..)`, each with its `pop`.
    pub pop_values: Vec<(Span, Type)>,
    pub quit: Option<Span>,
    pub transparent: Option<Transparent>,
    pub through: Vec<Ident>,
    pub children: Vec<Ident>,
    pub lend: Option<Span>,
    /// Where `timed` is written, or `after`.
    pub timed: Option<Span>,
    pub after: Option<After>,
    pub while_paused: Vec<Ident>,
    /// Each `query = expression`.
    pub answers: Vec<(Ident, TokenStream)>,
    /// Something was not understood, so the state may have been meant to have any edge or flag.
    pub spoiled: bool,
}

pub enum Transparent {
    Always,
    When(ExprPath),
}

/// Whether `word` before a `=` is one of ours, or a slip for the one that takes a value.
fn is_flag(word: &str) -> bool {
    WORDS.contains(&word) || word.len() > 8 && suggest::closest(word, &["transparent"]).is_some()
}

impl Declared {
    pub fn parse(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut declared = Self::default();
        for attr in attrs {
            let understood = match &attr.meta {
                Meta::List(meta) => list::each(meta.tokens.clone(), errors, |input, errors| {
                    declared.parse_item(input, errors)
                }),
                Meta::Path(_) | Meta::NameValue(_) => {
                    let help = "write it like `#[state(initial, goto(Menu))]`";
                    errors.over(&attr.meta, "`state` takes a list in parentheses", help);
                    false
                }
            };
            declared.spoiled |= !understood;
        }
        declared
    }

    fn parse_item(&mut self, input: ParseStream, errors: &mut Errors) -> Result<()> {
        let written =
            list::word(input, "an edge or a flag", "write one such as `goto(Menu)` or `initial`")?;
        if input.peek(Token![=]) && !is_flag(&written.to_string()) {
            input.parse::<Token![=]>()?;
            self.answers.push((written, list::expression(input)));
            return Ok(());
        }
        let understood =
            list::keyword(&written, "edge or flag", WORDS, input, errors, |keyword, errors| {
                self.parse_after(keyword, input, errors)
            })?;
        self.spoiled |= !understood;
        Ok(())
    }

    /// Reads what follows `keyword`, and says whether all that bears on the graph was understood.
    fn parse_after(
        &mut self,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<bool> {
        if let Some(verb) = Verb::from_word(&keyword.to_string()) {
            return edges::parse_into(&mut self.targets, verb, keyword, input, errors);
        }
        if keyword == "timed" || keyword == "after" {
            self.timed.get_or_insert(keyword.span());
        }
        match keyword.to_string().as_str() {
            "pop" => return Ok(self.parse_pop(keyword, input, errors)),
            "children" => return self.parse_children(keyword, input, errors),
            "initial" => list::flag(&mut self.initial, keyword, input, errors),
            "quit" => list::flag(&mut self.quit, keyword, input, errors),
            "lend" => list::flag(&mut self.lend, keyword, input, errors),
            "timed" => list::flag(&mut None, keyword, input, errors),
            "after" => {
                let tokens = list::arguments(input, keyword, "after(0.5, goto(Idle))")?;
                list::set_once(&mut self.after, After::parse(keyword, tokens)?, keyword, errors);
            }
            "while_paused" => {
                let (wanted, example) = ("the name of a hook", "while_paused(update)");
                self.while_paused
                    .extend(list::arguments_of(input, keyword, wanted, example, errors)?);
            }
            "through" => {
                let (wanted, example) = ("the name of a hook", "through(update)");
                self.through.extend(list::arguments_of(input, keyword, wanted, example, errors)?);
            }
            _ => self.parse_transparent(keyword, input, errors)?,
        }
        Ok(true)
    }

    fn parse_children(
        &mut self,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<bool> {
        let children = list::arguments(input, keyword, "children(Idle, Walk)")?;
        Ok(list::each(children, errors, |input, _| {
            self.children.push(edges::state_name(input, keyword)?);
            Ok(())
        }))
    }

    fn parse_pop(&mut self, keyword: &Ident, input: ParseStream, errors: &mut Errors) -> bool {
        let Some(types) = list::parentheses(input).filter(|types| !types.is_empty()) else {
            list::set_once(&mut self.pop, keyword.span(), keyword, errors);
            return true;
        };
        list::each(types, errors, |input, _| {
            let ty = list::expect(input, input.span(), "a type", "pop(Choice)")?;
            self.pop_values.push((keyword.span(), ty));
            Ok(())
        })
    }

    fn parse_transparent(
        &mut self,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<()> {
        let transparent = if input.peek(Token![=]) || input.peek(syn::token::Paren) {
            let example = "transparent = Fade::is_see_through";
            Transparent::When(list::value(
                input,
                keyword,
                "the path of a `fn(&Self) -> bool`",
                example,
            )?)
        } else {
            Transparent::Always
        };
        list::set_once(&mut self.transparent, transparent, keyword, errors);
        Ok(())
    }
}
