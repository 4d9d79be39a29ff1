//! Checks the triggers against the hooks, and against each other.

use proc_macro2::{Ident, TokenStream};

use super::hooks::find_hook;
use crate::errors::{Errors, listed};
use crate::expression::{expression_text, mention};
use crate::graph::Verb;
use crate::parse::{Declared, Deed, Hook, HookKind, Options, Rule, Trigger};
use crate::tokens::{generated_at, unraw};

/// Checks those of every state and of `any(..)`, and marks as spoiled whichever cannot be repaired.
pub fn check(options: &mut Options, states: &mut [Declared], errors: &mut Errors) {
    let mut rules = std::mem::take(&mut options.any_rules);
    imply_decide(options, states.iter().flat_map(|state| &state.rules).chain(&rules), errors);
    if !options.spoiled {
        for state in states {
            state.spoiled |= !check_list(&mut state.rules, false, options, errors);
        }
        options.spoiled |= !check_list(&mut rules, true, options, errors);
    }
    options.any_rules = rules;
}

fn imply_decide<'a>(
    options: &mut Options,
    mut rules: impl Iterator<Item = &'a Rule>,
    errors: &mut Errors,
) {
    let Some(when) = rules.find(|rule| matches!(rule.trigger, Trigger::When(_))) else { return };
    match options.hooks.iter().find(|hook| unraw(&hook.name) == "decide") {
        Some(hook) if hook.decides => {}
        Some(hook) => {
            let problem = "a machine with a `when` has a hook named `decide` already";
            errors.at(hook.name.span(), problem, "choose another name, such as `on_decide`");
            options.spoiled = true;
        }
        None => {
            let hook = Hook::without_params(
                Ident::new("decide", generated_at(when.span)),
                HookKind::Update,
            );
            options.hooks.push(Hook { decides: true, ..hook });
        }
    }
}

/// Says whether all were understood.
fn check_list(rules: &mut [Rule], is_any: bool, options: &Options, errors: &mut Errors) -> bool {
    let mut understood = true;
    for rule in rules.iter_mut() {
        understood &= check_hook(&mut rule.trigger, options, errors)
            && check_output(rule, options, errors)
            && (!is_any || check_in_any(rule, errors));
    }
    if understood {
        check_hidden(rules, is_any, errors);
    }
    understood && check_updates(rules, options, errors)
}

/// Checks the hook that an `on` names, and replaces a typo.
fn check_hook(trigger: &mut Trigger, options: &Options, errors: &mut Errors) -> bool {
    let Trigger::On { hook: name, patterns, .. } = trigger else { return true };
    let help = match unraw(name).as_str() {
        "enter" | "resume" | "decide" => {
            Some("write `when(condition, edge)`, which is asked on arrival")
        }
        "exit" | "pause" => {
            Some("a step cannot begin in the middle of another; name an update or event hook")
        }
        "receive" => Some("take the edge in the state's `receive`"),
        _ => None,
    };
    let is_own = options.hooks.iter().any(|hook| unraw(&hook.name) == unraw(name) && !hook.decides);
    if let Some(help) = help.filter(|_| !is_own) {
        errors.at(name.span(), format!("`on` cannot wait for `{name}`"), help);
        return false;
    }
    let wanted = |hook: &Hook| hook.kind.takes_edges() && !hook.decides;
    let Some(hook) = find_hook(name, "update or event hook", &wanted, &options.hooks, errors)
    else {
        return false;
    };
    if !wanted(hook) {
        let problem = format!("`{name}` is a {} hook, which takes no step", hook.kind.word());
        errors.at(
            name.span(),
            problem,
            "name an update or event hook, or write `when(condition, edge)`",
        );
        return false;
    }
    let span = name.span();
    *name = hook.name.clone();
    name.set_span(span);

    let Some(patterns) = patterns else { return true };
    let (given, wanted) = (patterns.len(), hook.params.len());
    let has_rest = patterns.iter().any(|pattern| pattern.to_string() == "..");
    if given == wanted || has_rest && given <= wanted + 1 {
        return true;
    }
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let problem = format!(
        "`{name}` has {}, and this has {}",
        count(wanted, "parameter"),
        count(given, "pattern")
    );
    let help = match wanted {
        0 => format!("write just `{name}`"),
        _ => format!(
            "write one pattern for each of {}, with `_` for any value; for a choice of values, write `A | B`",
            listed(hook.params.iter().map(|param| &param.name))
        ),
    };
    errors.at(span, problem, help);
    false
}

fn check_output(rule: &Rule, options: &Options, errors: &mut Errors) -> bool {
    let is_unit = |ty: &syn::Type| matches!(ty, syn::Type::Tuple(tuple) if tuple.elems.is_empty());
    let (problem, help) = match (&rule.deed, &options.output) {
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
    errors.at(rule.keyword, problem, help);
    false
}

fn check_in_any(rule: &Rule, errors: &mut Errors) -> bool {
    let move_it = "declare this trigger on each state that needs it, or on a parent of them all";
    match (&rule.deed, mention(&rule.expressions(), "self")) {
        (Deed::Pop(_), _) => errors.at(rule.keyword, "`any` cannot hold a `pop`", move_it),
        (Deed::GotoInto(_), _) => {
            errors.at(rule.keyword, "`any` has no one state to build its target from", move_it)
        }
        (_, Some(this)) => errors.at(this.span(), "a trigger in `any` has no `self`", move_it),
        (Deed::Enter(..) | Deed::Quit(_) | Deed::Stay, None) => return true,
    }
    false
}

/// Refuses each trigger that an earlier one leaves no turn.
fn check_hidden(rules: &[Rule], is_any: bool, errors: &mut Errors) {
    let pushes = |rule: &Rule| matches!(rule.deed, Deed::Enter(Verb::Push, ..));
    // A `when` in `any` that finds its target there lets the pushes go on, or all if it is one.
    let is_apart = |rule: &Rule| is_any && matches!(rule.trigger, Trigger::When(_)) && pushes(rule);
    let mut earlier = std::collections::HashMap::new();
    for rule in rules.iter().filter(|rule| !is_apart(rule)) {
        let list = match &rule.trigger {
            Trigger::On { hook, .. } => format!("on {}", unraw(hook)),
            Trigger::When(_) | Trigger::After { .. } => rule.trigger.word().to_owned(),
        };
        let patterns = rule.trigger.patterns();
        let patterns = (!patterns.iter().all(takes_all))
            .then(|| patterns.iter().map(expression_text).collect::<Vec<_>>());
        let condition = rule.trigger.condition().map(|it| it.text()).filter(|text| text != "true");
        // A condition may read what its patterns bind, so alone it hides only where there are none.
        let own = rule.trigger.patterns().iter().map(expression_text).collect::<Vec<_>>();
        let key = (
            list.clone(),
            if condition.is_some() { Some(own) } else { patterns.clone() },
            condition,
        );
        let hiders = [key.clone(), (list.clone(), patterns, None), (list, None, None)];
        match hiders.iter().find_map(|key| earlier.get(key)) {
            Some(hider) => {
                let problem = format!(
                    "this trigger never fires: `{hider}` comes first, and holds whenever it does"
                );
                errors.at(
                    rule.span,
                    problem,
                    "triggers are asked in the order written: move this one up, or remove it",
                );
            }
            None => drop(
                earlier.insert(key, format!("{} {}", rule.trigger.word(), rule.trigger.text())),
            ),
        }
    }
}

/// Whether `pattern` is `_`, `..` or a plain binding. Constants and variants begin with a capital.
fn takes_all(pattern: &TokenStream) -> bool {
    let text = pattern.to_string();
    text == "_"
        || text == ".."
        || syn::parse2::<Ident>(pattern.clone()).is_ok() && !text.starts_with(char::is_uppercase)
}

/// Checks that some update has all the parameters that each `when`, and those before it, name.
fn check_updates(rules: &[Rule], options: &Options, errors: &mut Errors) -> bool {
    let mut updates: Vec<&Hook> = updates(options).collect();
    for rule in rules.iter().filter(|rule| matches!(rule.trigger, Trigger::When(_))) {
        updates.retain(|hook| is_asked_before(rule, hook, options));
        if updates.is_empty() {
            let problem = "this trigger never fires: no one update has all the parameters that it and the `when`s before it name";
            errors.at(
                rule.span,
                problem,
                "write it as `on(hook if condition, edge)`, with the hook whose parameter it reads",
            );
            return false;
        }
    }
    true
}

fn updates(options: &Options) -> impl Iterator<Item = &Hook> {
    options.hooks.iter().filter(|hook| hook.kind == HookKind::Update)
}

/// Whether `hook` has every parameter of an update that `rule` names.
pub fn is_asked_before(rule: &Rule, hook: &Hook, options: &Options) -> bool {
    let (expressions, bindings) = (rule.expressions(), rule.bindings());
    let lacks = |name: &String| hook.params.iter().all(|param| unraw(&param.name) != *name);
    let mut lacking =
        updates(options).flat_map(|it| &it.params).map(|it| unraw(&it.name)).filter(lacks);
    // A name that a `let` binds is no parameter, unless the expression that it matches reads it too.
    let scrutinee =
        rule.trigger.condition().and_then(|it| it.tests.first()).map(|it| &it.expression);
    !lacking.any(|name| {
        mention(&expressions, &name).is_some() && mention(&bindings, &name).is_none()
            || scrutinee.is_some_and(|it| mention(it, &name).is_some())
    })
}
