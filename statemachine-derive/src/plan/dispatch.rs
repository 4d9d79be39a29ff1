//! Which states each hook can get to.

use quote::{ToTokens, quote};
use syn::Type;

use super::{Hook, Param, Reach, Role};
use crate::graph::{Analysis, StateSet};
use crate::model::{Machine, is_free_on_manager};
use crate::parse::{self, HookKind, Transparent};

pub fn hooks(machine: &Machine, analysis: &Analysis, pausable: &StateSet) -> Vec<Hook> {
    let Machine { graph, options, states, .. } = machine;
    let mut covering = StateSet::default();
    for states in &analysis.covered_by {
        covering.add_all(states);
    }
    let mut hooks = Vec::new();
    for hook in &options.hooks {
        let mut beneath: Vec<Reach> = Vec::new();
        if machine.pushes() {
            beneath.extend(graph.states().map(|state| reach(machine, hook, state)));
        }
        if beneath.iter().all(|&reach| reach == Reach::Never) {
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
            beneath,
            opened_by: graph.states().filter(|&state| states[state].lets_through(hook)).collect(),
            stops_midway,
        });
    }
    hooks
}

fn reach(machine: &Machine, hook: &parse::Hook, state: usize) -> Reach {
    let mut reach = Reach::Never;
    for state in machine.graph.lineage(state).map(|state| &machine.states[state]) {
        match (hook.kind, &state.declared.transparent) {
            (HookKind::Update | HookKind::Event, _) if state.lets_through(hook) => {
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
