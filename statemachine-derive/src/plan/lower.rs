//! From the model and its proofs to the plan.

use quote::{ToTokens, quote};

use super::{Fallback, Opacity, Plan, State, dispatch, steps};
use crate::graph::Analysis;
use crate::model::{self, Machine};
use crate::parse::Transparent;
use crate::tokens::{adopt, spelling, unraw};

pub fn lower(mut machine: Machine, analysis: Analysis) -> Plan {
    let Machine { states, graph, doubts, .. } = &machine;
    let is_namesake = |state: &model::State| {
        state.data.is_stand_in() && unraw(&state.name) == unraw(&machine.name)
    };
    let fallback = Fallback {
        states: graph.states().filter(|&state| doubts.about(state)).collect(),
        any: doubts.options,
        namesake: states.iter().position(is_namesake),
        unused_params: machine.unused_params.clone(),
    };
    let mut built_at = vec![None; states.len()];
    for &(state, entry) in analysis.built.iter().filter(|_| !doubts.hierarchy) {
        built_at[state] = Some(machine.entry_span(entry));
    }
    let pausable = graph.pausable();
    let hooks = dispatch::hooks(&machine, &analysis, &pausable);
    let pushes = machine.pushes();

    machine.drop_doubtful_edges();
    let steps = steps::plan(&machine, &analysis);

    let Machine { options, graph, doubts, names, generics, .. } = machine;
    let mut states: Vec<State> = Vec::new();
    for (index, state) in machine.states.into_iter().enumerate() {
        let (ancestors, children) = (graph.ancestors(index), graph.nodes[index].children.clone());
        let lends = |parent| names.traits.iter().position(|it| it.lenders.last() == Some(parent));
        states.push(State {
            flags: flags(&state),
            is_initial: state.declared.initial.is_some(),
            can_be_bottom: analysis.bottom.contains(index),
            covered_by: analysis.covered_by[index].clone(),
            traits: ancestors.iter().rev().find_map(lends).unwrap_or(0),
            is_called: !doubts.hierarchy && !state.data.is_stand_in(),
            is_pausable: pausable.contains(index),
            opacity: match state.declared.transparent {
                None => Opacity::Opaque,
                Some(Transparent::Always) => Opacity::Transparent,
                Some(Transparent::When(path)) => Opacity::Asked(path),
            },
            built_at: built_at[index],
            ancestors,
            children,
            name: state.name,
            ty: state.ty,
            data: state.data,
            attrs: state.attrs,
        });
    }

    let (params, args, bounds) = generics.split_for_impl();
    Plan {
        name: machine.name,
        ty: machine.ty,
        item_vis: adopt(&machine.vis),
        vis: machine.vis,
        params: params.into_token_stream(),
        args: args.into_token_stream(),
        bounds: bounds.into_token_stream(),
        generics,
        attrs: machine.attrs,
        names,
        krate: options.krate().into_token_stream(),
        context: dispatch::params(&options.context, true),
        hooks,
        error: options.error,
        output: options.output,
        on_change: options.on_change,
        manager_derives: options.derives,
        manager_attrs: options.attrs,
        id_derives: options.id.derives,
        id_attrs: options.id.attrs,
        is_nested: states.iter().any(|state| !state.ancestors.is_empty()),
        states,
        edges: machine.edges,
        steps,
        max_depth: analysis.max_depth,
        is_on_heap: options.unbounded.is_some() && cfg!(feature = "alloc"),
        pushes,
        fallback,
    }
}

fn flags(model::State { declared, .. }: &model::State) -> Vec<String> {
    let mut flags = Vec::new();
    for (flag, is_set) in [
        ("initial", declared.initial.is_some()),
        ("transparent", declared.transparent.is_some()),
        ("lend", declared.lend.is_some()),
    ] {
        flags.extend(is_set.then(|| flag.to_owned()));
    }
    let through = &declared.through;
    flags.extend(through.first().map(|_| spelling(quote!(through(#(#through),*)))));
    flags
}
