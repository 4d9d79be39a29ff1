//! Which states each hook can get to.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::{Footing, Hook, Param, Reach, Role, tuning};
use crate::expression::mention;
use crate::graph::{Analysis, StateSet};
use crate::model::{Machine, is_free_on_manager};
use crate::parse::{self, HookKind, Transparent};
use crate::tokens::{snake_case, unraw};

pub fn hooks(
    machine: &Machine,
    analysis: &Analysis,
    covering: &StateSet,
    pausable: &StateSet,
) -> Vec<Hook> {
    let Machine { graph, options, states, .. } = machine;
    let decides = options.hooks.iter().any(|hook| hook.decides);
    let clock = machine.clock.as_ref().and_then(|clock| clock.hook.as_ref());
    let mut hooks = Vec::new();
    for (number, hook) in (0u16..).zip(&options.hooks) {
        let is_paused_too = |&state: &usize| names(&states[state].declared.while_paused, hook);
        let while_paused: Vec<usize> =
            pausable.members().into_iter().filter(is_paused_too).collect();
        let mut beneath: Vec<Reach> = Vec::new();
        if machine.pushes() {
            beneath.extend(graph.states().map(|state| reach(machine, hook, state)));
        }
        if while_paused.is_empty() && beneath.iter().all(|&reach| reach == Reach::Never) {
            beneath.clear();
        }
        let is_midway = |state| covering.contains(state) && pausable.contains(state);
        let mut reaches = beneath.iter().enumerate();
        let stops_midway = reaches.any(|(at, &reach)| is_midway(at) && reach != Reach::Always);

        let spells_out = !hook.kind.takes_edges() && tuning::spells_out_footings(states.len());
        let footing = |leaf| spells_out.then(|| footing(machine, analysis, &beneath, leaf))?;
        let footings = (0..beneath.len()).map(footing).collect();

        let role = match hook.kind {
            HookKind::Update => Role::Update,
            HookKind::Event => Role::Event,
            HookKind::Render => Role::Render,
            HookKind::Broadcast => Role::Broadcast,
            HookKind::Query => {
                Role::Query(hook.returns.as_ref().map_or(quote!(()), |ty| quote!(#ty)))
            }
        };
        let is_nested = graph.nodes.iter().any(|node| node.parent.is_some());
        let reaches_several = !matches!(role, Role::Query(_)) && (is_nested || !beneath.is_empty());
        let mut all = params(&hook.params, reaches_several);
        if hook.kind.takes_edges() {
            all.extend(params(&options.context, true));
        }
        hooks.push(Hook {
            name: hook.name.clone(),
            role,
            mutates: hook.mutates,
            params: all,
            is_on_manager: is_free_on_manager(hook),
            cause: if hook.decides { quote!(__sm::Cause::DECIDE.0) } else { quote!(#number) },
            is_clock: clock == Some(&hook.name),
            asks_first: decides && !hook.decides && hook.kind == HookKind::Update,
            while_paused,
            default: hook.default.clone(),
            answers: hook.default.iter().flat_map(|_| answers(machine, hook)).collect(),
            beneath,
            footings,
            opened_by: graph
                .states()
                .filter(|&state| names(&states[state].declared.through, hook))
                .collect(),
            stops_midway,
        });
    }
    hooks
}

fn footing(
    machine: &Machine,
    analysis: &Analysis,
    reach: &[Reach],
    leaf: usize,
) -> Option<Footing> {
    let (mut states, mut hidden, mut is_reached) = (Vec::new(), 0, true);
    let leaves = analysis.only_footing(&machine.graph, leaf)?;
    for (index, &under) in leaves.iter().enumerate() {
        for state in machine.graph.lineage(under) {
            if states.contains(&state) {
                return None;
            }
            states.insert(0, state);
            hidden += usize::from(!is_reached);
        }
        match reach[under] {
            Reach::Always => {}
            Reach::IfAsked if is_reached && index + 1 < leaves.len() => return None,
            Reach::IfAsked | Reach::Never => is_reached = false,
        }
    }
    Some(Footing { states, hidden })
}

fn names(list: &[Ident], hook: &parse::Hook) -> bool {
    let is_reachable = hook.kind.takes_edges() && !hook.decides;
    is_reachable && list.iter().any(|name| unraw(name) == unraw(&hook.name))
}

fn answers(machine: &Machine, query: &parse::Hook) -> Vec<(usize, TokenStream)> {
    let written = |state: usize| {
        let mut answers = machine.states[state].declared.answers.iter();
        let (_, answer) = answers.find(|(name, _)| unraw(name) == unraw(&query.name))?;
        Some(answer).filter(|answer| !answer.is_empty() && mention(answer, "self").is_none())
    };
    let mut answers = Vec::new();
    for (index, state) in machine.states.iter().enumerate() {
        // A parent's answer can read that parent, but only its children are lent it.
        let is_readable = |answer: &&TokenStream| {
            state.declared.lend.is_none() || mention(answer, &snake_case(&state.name)).is_none()
        };
        let answer = machine.graph.lineage(index).find_map(written).filter(is_readable);
        answers.extend(answer.filter(|_| !machine.doubts.hierarchy).map(|it| (index, it.clone())));
    }
    answers
}

fn reach(machine: &Machine, hook: &parse::Hook, state: usize) -> Reach {
    let mut reach = Reach::Never;
    for state in machine.graph.lineage(state).map(|state| &machine.states[state]) {
        match (hook.kind, &state.declared.transparent) {
            (HookKind::Update | HookKind::Event, _) if names(&state.declared.through, hook) => {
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
        let must_copy = are_reused && !matches!(ty, Type::Reference(_));
        params.push(Param { name: name.clone(), ty: ty.to_token_stream(), must_copy });
    }
    params
}
