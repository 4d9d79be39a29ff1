//! Checks the triggers against the hooks, and against each other.

mod hidden;
mod on;
mod params;

use std::collections::HashSet;

use proc_macro2::Ident;
use syn::{Type, Variant};

pub use params::is_asked_before;

use crate::errors::Errors;
use crate::expression::shape::is_punct;
use crate::expression::{may_have_closure_or_macro, mention};
use crate::parse::{Declared, Deed, Hook, Options, Rule, Trigger};
use crate::tokens::{every_token, generated_at, snake_case, unraw};

/// Checks the triggers of every state and of `any(..)`. One that cannot be repaired spoils its owner.
pub fn check(
    options: &mut Options,
    variants: &[Variant],
    states: &mut [Declared],
    errors: &mut Errors,
) {
    let mut any_rules = std::mem::take(&mut options.any_rules);
    imply_decide(options, states.iter().flat_map(|state| &state.rules).chain(&any_rules), errors);
    if !options.spoiled {
        let lenders = variants.iter().zip(&*states).filter(|(_, state)| state.lend.is_some());
        let mut checker = Checker {
            options,
            states: variants.iter().map(|variant| unraw(&variant.ident)).collect(),
            lenders: lenders.map(|(variant, _)| snake_case(&variant.ident)).collect(),
            errors,
        };
        for state in states {
            state.spoiled |= !checker.check_list(&mut state.rules, Owner::State);
        }
        options.spoiled |= !checker.check_list(&mut any_rules, Owner::Any);
    }
    options.any_rules = any_rules;
}

/// Gives a machine that has a `when` the hook `decide`, with which those are asked.
fn imply_decide<'a>(
    options: &mut Options,
    mut rules: impl Iterator<Item = &'a Rule>,
    errors: &mut Errors,
) {
    let Some(when) = rules.find(|rule| matches!(rule.trigger, Trigger::When(_))) else { return };
    match options.hook("decide") {
        Some(hook) if hook.decides => {}
        Some(hook) => {
            let problem = "a machine with a `when` has a hook named `decide` already";
            errors.at(hook.name.span(), problem, "choose another name, such as `on_decide`");
            options.spoiled = true;
        }
        None => options.hooks.push(Hook::decide(generated_at(when.span))),
    }
}

/// Where a list of triggers is written.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    State,
    Any,
}

/// Each of its checks reports what it finds, and says whether all was understood.
struct Checker<'a> {
    options: &'a Options,
    /// The names of the states that `cfg` has left.
    states: HashSet<String>,
    /// The names by which triggers see the parents that lend.
    lenders: Vec<String>,
    errors: &'a mut Errors,
}

impl Checker<'_> {
    fn check_list(&mut self, rules: &mut [Rule], owner: Owner) -> bool {
        let mut understood = true;
        for rule in rules.iter_mut() {
            understood &= self.check_hook(&mut rule.trigger)
                && self.check_output(rule)
                && self.check_question_mark(rule)
                && (owner == Owner::State || self.check_in_any(rule))
                && self.check_params(rule);
        }
        // A trigger goes with its target, if `cfg` turns that off.
        let exists = |state: &Ident| self.states.contains(&unraw(state));
        let kept: Vec<&Rule> =
            rules.iter().filter(|it| it.deed.target().is_none_or(exists)).collect();
        if understood {
            hidden::check(&kept, owner, self.errors);
        }
        understood && self.check_updates(&kept)
    }

    fn check_output(&mut self, rule: &Rule) -> bool {
        let is_unit = |ty: &Type| matches!(ty, Type::Tuple(tuple) if tuple.elems.is_empty());
        let (problem, help) = match (&rule.deed, &self.options.output) {
            (Deed::Quit(None), Some(ty)) if !is_unit(ty) => (
                "this machine has an `output`, so `quit` needs a value",
                "give it here, as in `quit(self.score)`",
            ),
            (Deed::Quit(Some(_)), None) => (
                "this machine has no `output`, so `quit` takes no value",
                "write just `quit`, or add `output = MyType` to `#[machine(..)]`",
            ),
            _ => return true,
        };
        self.errors.at(rule.keyword, problem, help);
        false
    }

    fn check_question_mark(&mut self, rule: &Rule) -> bool {
        let code = rule.expressions();
        let mark = every_token(&code).into_iter().find(|token| is_punct(token, '?'));
        let is_refused = |_: &_| self.options.error.is_none() && !may_have_closure_or_macro(&code);
        let Some(mark) = mark.filter(is_refused) else { return true };
        let help = "add `error = MyError` to `#[machine(..)]`, or test with `let Some(value) = ..`";
        self.errors.at(mark.span(), "this machine has no `error` for `?` to return", help);
        false
    }

    fn check_in_any(&mut self, rule: &Rule) -> bool {
        let (span, problem) = match (&rule.deed, mention(&rule.expressions(), "self")) {
            (Deed::Pop(_), _) => (rule.keyword, "`any` cannot hold a `pop`"),
            (Deed::GotoInto(_), _) => {
                (rule.keyword, "`any` has no one state to build its target from")
            }
            (_, Some(this)) => (this.span(), "a trigger in `any` has no `self`"),
            (Deed::Enter(..) | Deed::Quit(_) | Deed::Stay, None) => return true,
        };
        let help = "declare this trigger on each state that needs it, or on a parent of them all";
        self.errors.at(span, problem, help);
        false
    }
}
