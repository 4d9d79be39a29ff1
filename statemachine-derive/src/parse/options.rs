//! `#[machine(..)]`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::token::Paren;
use syn::{ExprPath, Meta, Path, Result, Token, Type, parse_quote, parse_quote_spanned};

use super::advice;
use super::clock::Clock;
use super::edges::{self, Target};
use super::hooks::{Hook, HookKind, Param};
use super::id::IdOptions;
use super::list;
use super::triggers::Rule;
use crate::errors::{Errors, error};
use crate::graph::Verb;

const WORDS: &[&str] = &[
    "context",
    "update",
    "event",
    "render",
    "decide",
    "clock",
    "error",
    "output",
    "on_change",
    "any",
    "unbounded",
    "plain_serde",
    "derive",
    "attr",
    "id",
    "prefix",
    "crate",
    "bevy",
];

#[derive(Default)]
pub struct Options {
    pub context: Vec<Param>,
    pub hooks: Vec<Hook>,
    pub clock: Option<Clock>,
    pub error: Option<Type>,
    pub output: Option<Type>,
    pub on_change: Option<ExprPath>,
    pub any_targets: Vec<Target>,
    pub any_quit: Option<Span>,
    pub any_rules: Vec<Rule>,
    pub unbounded: Option<Span>,
    pub plain_serde: Option<Span>,
    pub derives: Vec<Path>,
    pub attrs: Vec<Meta>,
    pub id: IdOptions,
    pub prefix: Option<Ident>,
    /// The path of the `statemachine-bevy` crate, if the machine is for Bevy.
    pub bevy: Option<Path>,
    krate: Option<Path>,
    /// Something was not understood. It may have been meant as a hook or an `any` edge.
    pub spoiled: bool,
    /// It is not known which hooks there are, or how many parameters they have.
    pub lacks_signatures: bool,
}

impl Options {
    pub fn parse(tokens: TokenStream, errors: &mut Errors) -> Self {
        let mut options = Self::default();
        options.spoiled =
            !list::each(tokens, errors, |input, errors| options.parse_item(input, errors));
        options
    }

    /// The path of the `statemachine` crate.
    pub fn krate(&self) -> Path {
        self.krate.clone().unwrap_or_else(|| parse_quote!(::statemachine))
    }

    fn parse_item(&mut self, input: ParseStream, errors: &mut Errors) -> Result<bool> {
        let written = list::word(input, "an option", "write one such as `update(dt: f32)`")?;
        let word = written.to_string();
        if let Some(clock) = (word == "clock").then(|| Clock::parse_call(input, errors)).flatten() {
            list::set_once(&mut self.clock, clock, &written, errors);
            return Ok(true);
        }
        if declares_named_hook(input, WORDS.contains(&word.as_str())) {
            return self.parse_named_hook(written, input, errors);
        }
        if let Some(kind @ (HookKind::Broadcast | HookKind::Query)) = HookKind::from_word(&word) {
            let help = format!("write `my_hook = {written}(..)`");
            errors.at(written.span(), format!("a hook of kind `{written}` needs a name"), help);
            self.add_hook(written.clone(), kind, &written, input, errors);
            return Ok(true);
        }
        if !advice::is_guessable(&word, WORDS) {
            let list = list::parentheses(&input.fork());
            let has_params = list.is_some_and(|it| it.is_empty() || it.to_string().contains(':'));
            let is_param = input.peek(Token![:]);
            self.lacks_signatures |= has_params || is_param || word == "fn" || word == "async";
            if let Some(help) = advice::in_machine(&word, has_params, is_param) {
                return Err(error(written.span(), format!("unknown option `{word}`"), help));
            }
        }
        list::keyword(&written, "option", WORDS, input, errors, |keyword, errors| {
            self.parse_after(keyword, input, errors)
        })
    }

    fn parse_named_hook(
        &mut self,
        name: Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<bool> {
        let name: Ident = syn::parse2(name.to_token_stream()).map_err(|_| {
            error(name.span(), format!("`{name}` cannot name a hook"), "choose another name")
        })?;
        let written = list::value(input, &name, "a kind of hook", "fixed = update(dt: f32)")?;
        let kinds = HookKind::ALL.map(HookKind::word);
        let understood =
            list::keyword(&written, "kind of hook", &kinds, input, errors, |keyword, errors| {
                if let Some(kind) = HookKind::from_word(&keyword.to_string()) {
                    self.add_hook(name, kind, keyword, input, errors);
                }
                Ok(true)
            })?;
        self.lacks_signatures |= !understood;
        Ok(understood)
    }

    fn add_hook(
        &mut self,
        name: Ident,
        kind: HookKind,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) {
        self.lacks_signatures |= !input.peek(Paren);
        self.hooks.push(Hook::parse(name, kind, keyword, input, errors));
    }

    /// Reads what follows `keyword`, and says whether all of it was understood.
    fn parse_after(
        &mut self,
        keyword: &Ident,
        input: ParseStream,
        errors: &mut Errors,
    ) -> Result<bool> {
        let word = keyword.to_string();
        match word.as_str() {
            "context" => {
                self.lacks_signatures |= !input.peek(Paren);
                let params = list::arguments(input, keyword, "context(world: &mut World)")?;
                if !self.context.is_empty() {
                    errors.at(
                        keyword.span(),
                        "`context` is given twice",
                        "list all its parameters in one",
                    );
                }
                Param::parse_into(&mut self.context, params, errors);
            }
            "error" | "output" => {
                let ty = list::value(input, keyword, "a type", &format!("{keyword} = MyType"));
                let ty = list::type_or_unknown(ty, input, errors);
                let slot = if word == "error" { &mut self.error } else { &mut self.output };
                list::set_once(slot, ty, keyword, errors);
            }
            "decide" => {
                self.hooks.push(Hook::decide(keyword.span()));
                let params = list::arguments(input, keyword, "decide()")?;
                if !params.is_empty() {
                    let help = "write `decide()`; it gets the context, since any call can ask it";
                    errors.over(params, "`decide` has no parameters of its own", help);
                }
            }
            "clock" => {
                let wanted = "an update hook and its parameter";
                let clock = list::value(input, keyword, wanted, "clock = update.dt")?;
                list::set_once(&mut self.clock, clock, keyword, errors);
            }
            "on_change" => {
                let path =
                    list::value(input, keyword, "the path of a function", "on_change = log_step")?;
                list::set_once(&mut self.on_change, path, keyword, errors);
            }
            "prefix" => {
                let name = list::value(input, keyword, "a name", "prefix = Game")?;
                list::set_once(&mut self.prefix, name, keyword, errors);
            }
            "crate" => {
                let CratePath(path) =
                    list::value(input, keyword, "a path", "crate = engine::statemachine")?;
                list::set_once(&mut self.krate, path, keyword, errors);
            }
            "bevy" => {
                let path = if input.peek(Token![=]) {
                    list::value::<CratePath>(input, keyword, "a path", "bevy = engine::machines")?.0
                } else {
                    list::flag(&mut None, keyword, input, errors);
                    parse_quote_spanned!(keyword.span()=> ::statemachine_bevy)
                };
                list::set_once(&mut self.bevy, path, keyword, errors);
            }
            "id" => {
                let items = list::arguments(input, keyword, "id(derive(States), attr(repr(u16)))")?;
                list::each(items, errors, |input, errors| self.id.parse_item(input, errors));
            }
            "unbounded" => list::flag(&mut self.unbounded, keyword, input, errors),
            "plain_serde" => list::flag(&mut self.plain_serde, keyword, input, errors),
            "any" => {
                let edges = list::arguments(input, keyword, "any(goto(Dead), quit)")?;
                return Ok(list::each(edges, errors, |input, errors| {
                    self.parse_any_edge(input, errors)
                }));
            }
            "derive" => {
                let (wanted, example) = ("a derive's name", "derive(Debug, Clone)");
                self.derives.extend(list::arguments_of(input, keyword, wanted, example, errors)?);
            }
            "attr" => {
                let (wanted, example) = ("an attribute without its `#[..]`", "attr(require(Body))");
                self.attrs.extend(list::arguments_of(input, keyword, wanted, example, errors)?);
            }
            _ => {
                if let Some(kind) = HookKind::from_word(&word) {
                    self.add_hook(keyword.clone(), kind, keyword, input, errors);
                }
            }
        }
        Ok(true)
    }

    fn parse_any_edge(&mut self, input: ParseStream, errors: &mut Errors) -> Result<bool> {
        let written = list::word(input, "an edge", "write one such as `goto(Dead)`")?;
        if written == "pop" || written == "after" {
            let article = if written == "pop" { "a" } else { "an" };
            let help = "declare it on each state that needs it, or on a parent of them all";
            return Err(error(
                written.span(),
                format!("`any` cannot hold {article} `{written}`"),
                help,
            ));
        }
        let words = ["goto", "push", "reset", "quit", "when", "on"];
        list::keyword(&written, "edge", &words, input, errors, |keyword, errors| {
            if keyword == "when" || keyword == "on" {
                let rule = Rule::parse(keyword, input, errors)?;
                return Ok(rule.map(|rule| self.any_rules.push(rule)).is_some());
            }
            let Some(verb) = Verb::from_word(&keyword.to_string()) else {
                list::flag(&mut self.any_quit, keyword, input, errors);
                return Ok(true);
            };
            edges::parse_into(&mut self.any_targets, verb, keyword, input, errors)
        })
    }
}

/// A path that can stand in a `use`.
struct CratePath(Path);

impl Parse for CratePath {
    fn parse(input: ParseStream) -> Result<Self> {
        Path::parse_mod_style(input).map(Self)
    }
}

/// Whether `= kind(..)` comes next, or a half-typed one. A hook may be named like an option.
fn declares_named_hook(input: ParseStream, is_named_like_option: bool) -> bool {
    let rest = input.fork();
    let Ok(word) = rest.parse::<Token![=]>().and_then(|_| rest.parse::<Ident>()) else {
        return false;
    };
    let is_kind = HookKind::from_word(&word.to_string()).is_some() && !rest.peek(Token![.]);
    let has_params = rest.peek(Paren);
    if is_named_like_option { is_kind && has_params } else { is_kind || has_params }
}
