//! `#[state(..)]`.

use proc_macro2::{Ident, Span, TokenStream};
use syn::parse::ParseStream;
use syn::{ExprPath, Meta, Result, Token, Type};

use super::advice;
use super::edges::{self, Target};
use super::hooks::HookKind;
use super::list;
use super::options::Options;
use super::triggers::{Deed, Duration, Rule};
use crate::errors::{Errors, error};
use crate::expression::bracket_fragments;
use crate::graph::Verb;
use crate::suggest;
use crate::tokens::unraw;

pub const WORDS: &[&str] = &[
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
    "when",
    "on",
    "history",
    "while_paused",
];

pub const POP_HELP: &str =
    "write just `pop`, which resumes whatever lies below; `pop(T)` hands that state a `T`";

pub const HISTORY_HELP: &str =
    "write it like `history(app.tab)`, where `tab` is an `Option` of the machine's id";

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
    /// A bare `through`.
    pub through_all: Option<Span>,
    pub children: Vec<Ident>,
    pub lend: Option<Span>,
    /// Where `timed` is written, or `after`.
    pub timed: Option<Span>,
    timed_flag: Option<Span>,
    pub after: Option<Duration>,
    /// Its triggers, in the order written.
    pub rules: Vec<Rule>,
    /// The keyword, and the place.
    pub history: Option<(Span, TokenStream)>,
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

impl Declared {
    pub fn parse(attrs: &[Meta], options: &Options, errors: &mut Errors) -> Self {
        let mut declared = Self::default();
        for attr in attrs {
            let understood = match attr {
                Meta::List(meta) => list::each(meta.tokens.clone(), errors, |input, errors| {
                    declared.parse_item(input, options, errors)
                }),
                Meta::Path(_) | Meta::NameValue(_) => {
                    let help = "write it like `#[state(initial, goto(Menu))]`";
                    errors.over(attr, "`state` takes a list in parentheses", help);
                    false
                }
            };
            declared.spoiled |= !understood;
        }
        declared
    }

    fn parse_item(
        &mut self,
        input: ParseStream,
        options: &Options,
        errors: &mut Errors,
    ) -> Result<bool> {
        let written =
            list::word(input, "an edge or a flag", "write one such as `goto(Menu)` or `initial`")?;
        let word = unraw(&written);
        let queries = options.hook_names(&|hook| hook.kind == HookKind::Query);
        if input.peek(Token![=]) && is_answer(&word, &queries, options) {
            input.parse::<Token![=]>()?;
            self.answers.push((written, bracket_fragments(list::expression(input, WORDS))));
            // If it is no query, it may have been meant as anything.
            return Ok(queries.contains(&word));
        }
        if !WORDS.contains(&word.as_str()) {
            let is_query = queries.contains(&word);
            let help = advice::in_state(&word, is_query)
                .filter(|_| is_query || !advice::is_guessable(&word, WORDS));
            if let Some(help) = help {
                return Err(error(written.span(), format!("unknown edge or flag `{word}`"), help));
            }
        }
        list::keyword(&written, "edge or flag", WORDS, input, errors, |keyword, errors| {
            self.parse_after(keyword, input, errors)
        })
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
            "pop" if input.peek(Token![=]) || input.peek(Token![->]) => {
                return Err(error(keyword.span(), "a `pop` has no target", POP_HELP));
            }
            "pop" => return Ok(self.parse_pop(keyword, input, errors)),
            "children" => return self.parse_children(keyword, input, errors),
            "initial" => list::flag(&mut self.initial, keyword, input, errors),
            "quit" => list::flag(&mut self.quit, keyword, input, errors),
            "lend" => list::flag(&mut self.lend, keyword, input, errors),
            "timed" => list::flag(&mut self.timed_flag, keyword, input, errors),
            "after" => return self.parse_timer(keyword, input, errors),
            "when" | "on" => return Ok(self.add_rule(Rule::parse(keyword, input, errors)?)),
            "history" => self.parse_history(keyword, input, errors)?,
            "through" if !input.peek(syn::token::Paren) => {
                list::flag(&mut self.through_all, keyword, input, errors);
            }
            word @ ("through" | "while_paused") => {
                let (wanted, example) = ("the name of a hook", format!("{word}(update)"));
                let hooks =
                    if word == "through" { &mut self.through } else { &mut self.while_paused };
                hooks.extend(list::arguments_of(input, keyword, wanted, &example, errors)?);
            }
            _ => self.parse_transparent(keyword, input, errors)?,
        }
        Ok(true)
    }

    /// Says whether `rule` was understood.
    fn add_rule(&mut self, rule: Option<Rule>) -> bool {
        rule.map(|rule| self.rules.push(rule)).is_some()
    }

    fn parse_timer(
        &mut self,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<bool> {
        let (duration, rules) = Rule::parse_timer(keyword, input, errors)?;
        if self.after.is_some() {
            let help =
                "a state has one timer; to choose its edge, list `when(condition, edge)`s in it";
            return Err(error(keyword.span(), "`after` is given twice", help));
        }
        self.after = Some(duration);
        Ok(rules.into_iter().all(|rule| self.add_rule(rule)))
    }

    fn parse_history(
        &mut self,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<()> {
        let places = list::parentheses(input).map(list::split).transpose()?.unwrap_or_default();
        let [place] = places.try_into().map_err(|_| {
            let problem = "`history` names the place that remembers the child";
            error(keyword.span(), problem, HISTORY_HELP)
        })?;
        list::set_once(
            &mut self.history,
            (keyword.span(), bracket_fragments(place)),
            keyword,
            errors,
        );
        Ok(())
    }

    /// The types that its edges carry.
    pub fn carried_types(&mut self) -> impl Iterator<Item = &mut Type> {
        let in_rules = self.rules.iter_mut().filter_map(|rule| match &mut rule.deed {
            Deed::Pop(Some((ty, _))) => Some(&mut **ty),
            _ => None,
        });
        let popped = self.pop_values.iter_mut().map(|(_, ty)| ty);
        popped
            .chain(self.targets.iter_mut().filter_map(|edge| edge.payload.as_mut()))
            .chain(in_rules)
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
            Ok(true)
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
            Ok(true)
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

/// Whether `word = ..` is meant for a query, and not for a flag or an edge.
fn is_answer(word: &str, queries: &[String], options: &Options) -> bool {
    if queries.iter().any(|query| query == word) {
        return word != "transparent";
    }
    if advice::is_guessable(word, WORDS) {
        return !WORDS.contains(&word) && suggest::closest(word, queries).is_some();
    }
    options.spoiled || !queries.is_empty()
}
