//! Which states each hook can get to.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::{Answer, Hook, Param, Reach, Role, Rule};
use crate::expression::mention;
use crate::graph::StateSet;
use crate::model::{Machine, is_free_on_manager};
use crate::parse::{self, Declared, HookKind, Transparent, Trigger};
use crate::tokens::{same_name, snake_case, unraw};

pub fn hooks(
    machine: &Machine,
    rules: &[Vec<Rule>],
    pushes: bool,
    covering: &StateSet,
    pausable: &StateSet,
) -> Vec<Hook> {
    let Machine { graph, options, states, .. } = machine;
    let decides = options.hooks.iter().any(|hook| hook.decides);
    let clock = machine.clock.as_ref().and_then(|clock| clock.hook.as_ref());
    let is_nested = graph.is_nested();
    let mut hooks = Vec::new();
    for (number, hook) in options.hooks.iter().enumerate() {
        let is_paused_too = |&state: &usize| {
            hook.kind.takes_edges() && names(&states[state].declared.while_paused, hook)
        };
        let while_paused: Vec<usize> =
            pausable.members().into_iter().filter(is_paused_too).collect();
        let mut beneath: Vec<Reach> = Vec::new();
        if pushes {
            beneath.extend(graph.states().map(|state| reach(machine, hook, state)));
        }
        if while_paused.is_empty() && beneath.iter().all(|&reach| reach == Reach::Never) {
            beneath.clear();
        }
        let is_midway = |state| covering.contains(state) && pausable.contains(state);
        let mut reaches = beneath.iter().enumerate();
        let stops_midway = reaches.any(|(at, &reach)| is_midway(at) && reach != Reach::Always);

        let role = match hook.kind {
            HookKind::Update => Role::Update,
            HookKind::Event => Role::Event,
            HookKind::Render => Role::Render,
            HookKind::Broadcast => Role::Broadcast,
            HookKind::Query => {
                Role::Query(hook.returns.as_ref().map_or(quote!(()), |ty| quote!(#ty)))
            }
        };
        let reaches_several = !matches!(role, Role::Query(_)) && (is_nested || !beneath.is_empty());
        let mut asked = rules.iter().flatten().filter(|rule| rule.hooks.contains(&number));
        let is_read = asked.any(|rule| reads_params(&rule.written, hook));
        let mut all = params(&hook.params, reaches_several || is_read);
        if hook.kind.takes_edges() {
            all.extend(params(&options.context, true));
        }
        let literal = Literal::usize_unsuffixed(number);
        hooks.push(Hook {
            name: hook.name.clone(),
            number,
            role,
            mutates: hook.mutates,
            params: all,
            own_params: hook.params.len(),
            is_on_manager: is_free_on_manager(hook),
            cause: if hook.decides {
                quote!(__sm::Cause::DECIDE)
            } else {
                quote!(__sm::Cause(#literal))
            },
            is_clock: clock == Some(&hook.name),
            asks_first: decides && hook.is_update(),
            while_paused,
            default: hook.default.clone(),
            answers: hook.default.iter().flat_map(|_| answers(machine, hook)).collect(),
            beneath,
            opened_by: opened_by(machine, hook),
            stops_midway,
        });
    }
    hooks
}

/// Whether the trigger needs the parameters of `hook`, which its method has had too.
fn reads_params(rule: &parse::Rule, hook: &parse::Hook) -> bool {
    let expressions = rule.expressions();
    matches!(rule.trigger, Trigger::On { .. })
        || hook.params.iter().any(|param| mention(&expressions, &unraw(&param.name)).is_some())
}

fn names(list: &[Ident], hook: &parse::Hook) -> bool {
    !hook.decides && list.iter().any(|name| same_name(name, &hook.name))
}

fn lets_through(declared: &Declared, hook: &parse::Hook) -> bool {
    let can_pass = hook.is_update_or_event() || hook.kind == HookKind::Query;
    can_pass && (declared.through_all.is_some() || names(&declared.through, hook))
}

fn opened_by(machine: &Machine, hook: &parse::Hook) -> Vec<usize> {
    let Machine { graph, states, .. } = machine;
    let opens = |state: usize| lets_through(&states[state].declared, hook);
    let passes_query = |leaf: usize| {
        graph.nodes[leaf].children.is_empty()
            && graph.lineage(leaf).any(opens)
            && graph
                .lineage(leaf)
                .all(|state| written_answer(&states[state].declared, hook).is_none())
    };
    let is_query = hook.kind == HookKind::Query;
    graph
        .states()
        .filter(|&state| if is_query { passes_query(state) } else { opens(state) })
        .collect()
}

fn written_answer<'a>(declared: &'a Declared, query: &parse::Hook) -> Option<&'a TokenStream> {
    let (_, answer) = declared.answers.iter().find(|(name, _)| same_name(name, &query.name))?;
    Some(answer).filter(|answer| !answer.is_empty())
}

fn answers(machine: &Machine, query: &parse::Hook) -> Vec<Answer> {
    let Machine { graph, states, doubts, .. } = machine;
    let answer = |state: usize| {
        let written = |owner: usize| Some((owner, written_answer(&states[owner].declared, query)?));
        let (owner, expression) = graph.lineage(state).find_map(written)?;
        // Only a lending parent's descendants can read it. No parent is ever asked itself.
        let (lends, is_parent) = (
            |it: usize| states[it].declared.lend.is_some(),
            !graph.nodes[state].children.is_empty(),
        );
        let is_unreadable = lends(state)
            && mention(expression, &snake_case(&states[state].name)).is_some()
            || mention(expression, "self").is_some()
                && (is_parent || owner != state && !lends(owner));
        (!is_unreadable).then(|| Answer { state, owner, expression: expression.clone() })
    };
    graph.states().filter(|_| !doubts.hierarchy).filter_map(answer).collect()
}

fn reach(machine: &Machine, hook: &parse::Hook, state: usize) -> Reach {
    let mut reach = Reach::Never;
    for state in machine.graph.lineage(state).map(|state| &machine.states[state]) {
        match (hook.kind, &state.declared.transparent) {
            (HookKind::Update | HookKind::Event, _) if lets_through(&state.declared, hook) => {
                return Reach::Always;
            }
            (HookKind::Broadcast, _) | (HookKind::Render, Some(Transparent::Always)) => {
                return Reach::Always;
            }
            (HookKind::Render, Some(Transparent::When(_))) => reach = Reach::IfAsked,
            (HookKind::Update | HookKind::Event | HookKind::Render | HookKind::Query, _) => {}
        }
    }
    reach
}

pub fn params(written: &[parse::Param], are_reused: bool) -> Vec<Param> {
    let mut params = Vec::new();
    for parse::Param { name, ty } in written {
        let mut bare = ty;
        while let Type::Group(group) = bare {
            bare = &group.elem;
        }
        let (is_reference, is_exclusive) = match bare {
            Type::Reference(reference) => (true, reference.mutability.is_some()),
            _ => (false, false),
        };
        let must_copy = are_reused && !is_reference;
        params.push(Param {
            name: name.clone(),
            ty: ty.to_token_stream(),
            must_copy,
            is_exclusive,
        });
    }
    params
}
