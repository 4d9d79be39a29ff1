//! Refuses a trigger that never fires, because an earlier one holds whenever it does.
//!
//! This sees only tokens, so it finds the plain cases. Where it is in doubt, it refuses nothing.

use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Lit;

use super::Owner;
use crate::errors::Errors;
use crate::expression::expression_text;
use crate::expression::shape::{find, has_call, is_word, split_at, stream, trees};
use crate::graph::Verb;
use crate::parse::{Condition, Deed, Rule, Trigger, split_list};
use crate::tokens::unraw;

pub fn check(rules: &[&Rule], owner: Owner, errors: &mut Errors) {
    // In `any`, a `when` that pushes is asked whatever holds before it, and hides nothing.
    let is_apart = |rule: &Rule| {
        let pushes = matches!(rule.deed, Deed::Enter(Verb::Push, ..));
        owner == Owner::Any && pushes && matches!(rule.trigger, Trigger::When(_))
    };
    let mut earlier: Vec<Demands> = Vec::new();
    for rule in rules.iter().filter(|rule| !is_apart(rule)) {
        let demands = Demands::of(&rule.trigger);
        let Some(Demands { trigger, .. }) = earlier.iter().find(|it| it.follow_from(&demands))
        else {
            earlier.push(demands);
            continue;
        };
        let problem = format!(
            "this trigger never fires: `{} {}` comes first, and holds whenever it does",
            trigger.word(),
            trigger.text()
        );
        let help = "triggers are asked in the order written: move this one up, or remove it";
        errors.at(rule.span, problem, help);
    }
}

/// What must be so for a trigger to hold.
struct Demands<'a> {
    trigger: &'a Trigger,
    /// The triggers of one list are asked in turn: the `when`s, or the `on`s for one hook.
    list: String,
    /// The text of each part of its condition, all of which must hold.
    parts: Vec<String>,
    /// Its condition calls something, which may answer otherwise the second time, as a die does.
    can_vary: bool,
    /// The text of its patterns and `let`s, which can give a name another meaning.
    bindings: String,
}

impl<'a> Demands<'a> {
    fn of(trigger: &'a Trigger) -> Self {
        let list = match trigger {
            Trigger::On { hook, .. } => format!("on {}", unraw(hook)),
            Trigger::When(_) | Trigger::After { .. } => trigger.word().to_owned(),
        };
        let condition = trigger.condition();
        let lets = condition
            .into_iter()
            .flat_map(|it| &it.tests)
            .filter_map(|test| Some(format!("{} = {}", test.pattern.as_ref()?, test.expression)));
        let patterns = trigger.patterns().iter().map(ToString::to_string);
        Self {
            trigger,
            list,
            parts: condition.map(parts).unwrap_or_default(),
            can_vary: condition.is_some_and(|it| has_call(&it.written)),
            bindings: patterns.chain(lets).collect::<Vec<_>>().join(", "),
        }
    }

    /// Whether these are met whenever those of `later` are.
    fn follow_from(&self, later: &Self) -> bool {
        if self.list != later.list || self.can_vary {
            return false;
        }
        if self.parts.is_empty() {
            return cover_each(self.trigger.patterns(), later.trigger.patterns());
        }
        self.bindings == later.bindings
            && match self.trigger.condition().is_some_and(|it| it.patterns().next().is_some()) {
                true => later.parts.starts_with(&self.parts),
                false => self.parts.iter().all(|part| later.parts.contains(part)),
            }
    }
}

fn parts(condition: &Condition) -> Vec<String> {
    let tokens = trees(&condition.written);
    let branches = tokens.iter().any(|token| is_word(token, "if") || is_word(token, "match"));
    let is_whole = branches || find(&tokens, "||").is_some();
    let parts = if is_whole { vec![&tokens[..]] } else { split_at(&tokens, "&&") };
    parts.into_iter().map(|it| expression_text(&stream(it))).filter(|it| it != "true").collect()
}

/// Whether a list of patterns matches all that a later list does.
fn cover_each(earlier: &[TokenStream], later: &[TokenStream]) -> bool {
    let rest = |list: &[TokenStream]| list.iter().position(|it| it.to_string() == "..");
    let are_aligned = earlier.len() == later.len() && rest(earlier) == rest(later);
    earlier.iter().all(|pattern| takes_all(&trees(pattern)))
        || are_aligned && earlier.iter().zip(later).all(|(a, b)| covers(&trees(a), &trees(b)))
}

fn covers(earlier: &[TokenTree], later: &[TokenTree]) -> bool {
    let choices = split_at(earlier, "|");
    let is_covered = |later: &&[TokenTree]| choices.iter().any(|it| covers_choice(it, later));
    split_at(later, "|").iter().all(is_covered)
}

/// Whether `earlier` matches all that `later` does, where neither has a `|` of its own.
fn covers_choice(earlier: &[TokenTree], later: &[TokenTree]) -> bool {
    let text = |tokens: &[TokenTree]| expression_text(&stream(tokens));
    if takes_all(earlier) || text(earlier) == text(later) {
        return true;
    }
    if let (Some(earlier), Some(later)) = (range(earlier), range(later)) {
        return earlier.contains(later.start()) && earlier.contains(later.end());
    }
    match (tuple(earlier), tuple(later)) {
        (Some((path, fields)), Some((later_path, later_fields))) => {
            text(path) == text(later_path) && cover_each(&fields, &later_fields)
        }
        (_, _) => false,
    }
}

/// Whether `pattern` is `_`, `..` or a binding. A name is one if rustc would warn of a constant or
/// a variant that was spelt so.
fn takes_all(pattern: &[TokenTree]) -> bool {
    match pattern {
        [TokenTree::Ident(name)] if name != "true" && name != "false" => {
            let name = unraw(name);
            name == "_" || name.trim_start_matches('_').starts_with(char::is_lowercase)
        }
        _ => pattern.len() == 2 && find(pattern, "..").is_some(),
    }
}

/// The path and the fields of `Some(..)`, or of a tuple, whose path is empty.
fn tuple(pattern: &[TokenTree]) -> Option<(&[TokenTree], Vec<TokenStream>)> {
    let (TokenTree::Group(fields), path) = pattern.split_last()? else { return None };
    let is_tuple = fields.delimiter() == Delimiter::Parenthesis && find(path, "!").is_none();
    Some((path, split_list(fields.stream()).ok().filter(|_| is_tuple)?))
}

/// The values that a literal matches, or a range of literals.
fn range(pattern: &[TokenTree]) -> Option<RangeInclusive<u128>> {
    let value = |tokens: &[TokenTree]| match syn::parse2(stream(tokens)).ok()? {
        Lit::Int(number) => number.base10_parse().ok(),
        Lit::Char(letter) => Some(u128::from(letter.value())),
        _ => None,
    };
    match (&split_at(pattern, "..=")[..], &split_at(pattern, "..")[..]) {
        ([first, last], _) => Some(value(first)?..=value(last)?),
        (_, [first, []]) => Some(value(first)?..=u128::MAX),
        (_, [first, end]) => Some(value(first)?..=value(end)?.checked_sub(1)?),
        (_, _) => value(pattern).map(|it| it..=it),
    }
}
