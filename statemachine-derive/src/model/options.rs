//! Checks the options against each other, and against the states.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::format_ident;

use super::state::State;
use crate::errors::Errors;
use crate::expression::mention;
use crate::parse::{Declared, Hook, HookKind, Options, Param};
use crate::recovery::any_value;
use crate::tokens::{last_segment, unraw};

const BUILT_IN_HOOKS: &[&str] = &["enter", "exit", "pause", "resume", "receive"];

const MANAGER_METHODS: &[&str] = &[
    "start",
    "default",
    "apply",
    "stop",
    "is_running",
    "depth",
    "id",
    "current",
    "is_active",
    "find",
    "find_mut",
    "stack",
    "visible",
    "from_stack",
    "reenter",
    "GRAPH",
];

pub fn check(options: &mut Options, errors: &mut Errors) {
    check_hook_names(&mut options.hooks, errors);
    check_param_names(options, errors);
    // Every manager implements `Default` already.
    options.derives.retain(|derive| last_segment(derive) != "Default");
}

/// Checks the hooks that the states name.
pub fn check_states(options: &mut Options, states: &[State], errors: &mut Errors) {
    for state in states {
        let Declared { through, while_paused, answers, .. } = &state.declared;
        for (flag, names) in [("through", through), ("while_paused", while_paused)] {
            let mut seen = HashSet::new();
            for name in names {
                if !seen.insert(unraw(name)) {
                    errors.declared_twice(name, format!("{flag}({name})"));
                } else if !options.spoiled {
                    check_reach(flag, name, options, errors);
                }
            }
        }
        if options.spoiled {
            continue;
        }
        let mut seen = HashSet::new();
        for (name, answer) in answers {
            if seen.insert(unraw(name)) {
                check_answer(state, name, answer, options, errors);
            } else {
                errors.at(name.span(), format!("`{name}` is given twice"), "remove one");
            }
        }
    }
}

fn check_answer(
    state: &State,
    name: &Ident,
    answer: &TokenStream,
    options: &mut Options,
    errors: &mut Errors,
) {
    let is_query = |hook: &Hook| hook.kind == HookKind::Query;
    let Some(query) = options.resolve_hook(name, "query", &is_query, errors) else { return };
    if !is_query(query) {
        let help = "write that hook in the state's impl";
        errors.at(
            name.span(),
            format!("a variant answers only queries, and `{name}` is none"),
            help,
        );
    } else if query.default.is_none() {
        let help = format!("give it one, as in `{name} = query() -> &str {{ \"idle\" }}`");
        errors.at(
            name.span(),
            format!("a variant can answer `{name}` only if that has a default"),
            help,
        );
        // The other states, which rely on that default too, make no further mistake.
        let name = query.name.clone();
        for query in options.hooks.iter_mut().filter(|hook| hook.name == name) {
            query.default = Some(any_value());
        }
    } else if answer.is_empty() {
        errors.at(name.span(), "expected an answer", format!("write it like `{name} = \"idle\"`"));
    } else if let Some(this) = mention(answer, "self") {
        if !state.declared.children.is_empty() && state.declared.lend.is_none() {
            let problem =
                format!("its children give this answer, and cannot read `{}`", state.name);
            errors.at(
                this.span(),
                problem,
                format!("add `lend` to the `#[state(..)]` of `{}`", state.name),
            );
        }
    }
}

/// Whether the manager can have a method for `hook`.
pub fn is_free_on_manager(hook: &Hook) -> bool {
    !MANAGER_METHODS.contains(&unraw(&hook.name).as_str())
}

fn check_hook_names(hooks: &mut Vec<Hook>, errors: &mut Errors) {
    let mut seen = HashSet::new();
    hooks.retain(|hook| {
        let name = &hook.name;
        let rename = format!("choose another name, such as `on_{}`", unraw(name));
        if BUILT_IN_HOOKS.contains(&unraw(name).as_str()) {
            errors.at(
                name.span(),
                format!("every machine already has a hook named `{name}`"),
                rename,
            );
            return false;
        }
        if !seen.insert(unraw(name)) {
            let help =
                format!("remove one, or give it its own name: `other = {}(..)`", hook.kind.word());
            errors.at(name.span(), format!("the hook `{name}` is declared twice"), help);
            return false;
        }
        if !is_free_on_manager(hook) {
            errors.at(
                name.span(),
                format!("the manager already has a method named `{name}`"),
                rename,
            );
        }
        true
    });
    if !seen.contains("update") && !hooks.iter().any(Hook::is_update) {
        hooks.insert(
            0,
            Hook::without_params(Ident::new("update", Span::call_site()), HookKind::Update),
        );
    }
}

fn check_param_names(options: &mut Options, errors: &mut Errors) {
    let in_context = make_distinct(&mut options.context, HashSet::new(), "context", errors);
    for hook in &mut options.hooks {
        let taken = if hook.kind.takes_edges() { in_context.clone() } else { HashSet::new() };
        // The hooks may have been written with that parameter once, or twice.
        options.lacks_signatures |= hook.params.iter().any(|it| taken.contains(&unraw(&it.name)));
        make_distinct(&mut hook.params, taken, "own", errors);
    }
}

fn make_distinct(
    params: &mut [Param],
    mut taken: HashSet<String>,
    list: &str,
    errors: &mut Errors,
) -> HashSet<String> {
    for (position, Param { name, .. }) in params.iter_mut().enumerate() {
        if !taken.insert(unraw(name)) {
            let help = "rename or remove one; update and event hooks get the context after their own parameters";
            errors.at(name.span(), format!("two parameters are named `{name}`"), help);
            *name = format_ident!("__{list}_{position}");
        }
    }
    taken
}

fn check_reach(flag: &str, name: &Ident, options: &Options, errors: &mut Errors) {
    let is_through = flag == "through";
    let wanted =
        |hook: &Hook| hook.is_update_or_event() || is_through && hook.kind == HookKind::Query;
    let noun = if is_through { "update, event or query hook" } else { "update or event hook" };
    let Some(hook) = options.resolve_hook(name, noun, &wanted, errors) else {
        return;
    };
    let help = match hook.kind {
        _ if hook.decides => "remove it: `decide` goes along with the update hooks",
        HookKind::Update | HookKind::Event => return,
        HookKind::Query if is_through => return,
        HookKind::Render if is_through => "to draw the state below too, write `transparent`",
        HookKind::Render => "mark the states that cover this one `transparent`",
        HookKind::Broadcast => "remove it: a broadcast reaches every state anyway",
        HookKind::Query => "put it in `through(..)` on the states that cover this one",
    };
    errors.at(name.span(), format!("`{name}` is no {noun}, so `{flag}` cannot take it"), help);
}
