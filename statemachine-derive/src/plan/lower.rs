//! From the model and its proofs to the plan.

use quote::{ToTokens, quote};

use super::{Clock, Edge, Fallback, Opacity, Plan, State, StateSet, Timer, Way, dispatch, steps};
use crate::expression::expression_text;
use crate::graph::Analysis;
use crate::model::{self, Machine};
use crate::parse::Transparent;
use crate::tokens::{Fragment, adopt, spelling, unraw};

pub fn lower(mut machine: Machine, analysis: Analysis) -> Plan {
    let unknown_items =
        if machine.doubts.signatures { machine.names.hide_signatures() } else { Vec::new() };
    let Machine { states, graph, doubts, .. } = &machine;
    let is_namesake = |state: &model::State| {
        state.data.is_stand_in() && unraw(&state.name) == unraw(&machine.name)
    };
    let fallback = Fallback {
        states: graph.states().filter(|&state| doubts.about(state)).collect(),
        any: doubts.options,
        namesake: states.iter().position(is_namesake),
        unused_params: machine.unused_params.clone(),
        unknown_items,
    };
    let mut built_for = vec![None; states.len()];
    for &(state, entry) in analysis.built.iter().filter(|_| !doubts.hierarchy) {
        built_for[state] = Some((machine.entry_span(entry), entry.target()));
    }
    let pausable = graph.pausable();
    let (covering, mut pops) = (analysis.covering(), StateSet::default());
    let is_plain_pop = |edge: &&Edge| edge.way == Way::Pop && edge.payload.is_none();
    pops.extend(machine.edges.iter().filter(is_plain_pop).filter_map(|edge| edge.from));
    let hooks = dispatch::hooks(&machine, &analysis, &covering, &pausable);
    let pushes = machine.pushes();

    machine.drop_doubtful_edges();
    let steps = steps::plan(&machine, &analysis);
    let timers: Vec<_> = machine.graph.states().map(|state| timer(&machine, state)).collect();

    let mut timed_into_by = vec![None; timers.len()];
    for (edge, _) in timers.iter().rev().filter_map(|timer| timer.as_ref()?.after) {
        if let Way::Enter(_, to) = machine.edges[edge].way {
            timed_into_by[to] = Some(edge);
        }
    }

    let Machine { options, graph, doubts, names, generics, .. } = machine;
    let mut states: Vec<State> = Vec::new();
    for (index, (state, timer)) in machine.states.into_iter().zip(timers).enumerate() {
        let (ancestors, children) = (graph.ancestors(index), graph.nodes[index].children.clone());
        let lends = |parent| names.traits.iter().position(|it| it.lenders.last() == Some(parent));
        states.push(State {
            flags: flags(&state),
            is_initial: state.declared.initial.is_some(),
            can_be_bottom: analysis.bottom.contains(index),
            can_cover: covering.contains(index),
            pops: pops.contains(index),
            covered_by: analysis.covered_by[index].clone(),
            traits: ancestors.iter().rev().find_map(lends).unwrap_or(0),
            is_called: !doubts.hierarchy && !state.data.is_stand_in(),
            is_pausable: pausable.contains(index),
            opacity: match state.declared.transparent {
                None => Opacity::Opaque,
                Some(Transparent::Always) => Opacity::Transparent,
                Some(Transparent::When(path)) => Opacity::Asked(path),
            },
            overlay: analysis.overlay_of[index],
            built_for: built_for[index],
            timed_into_by: timed_into_by[index],
            timer,
            ancestors,
            children,
            name: state.name,
            ty: Fragment::of(state.ty),
            data: state.data,
            attrs: state.attrs,
        });
    }

    let (params, args, bounds) = generics.split_for_impl();
    Plan {
        name: machine.name,
        ty: Fragment::of(machine.ty),
        item_vis: adopt(&machine.vis),
        vis: machine.vis,
        params: Fragment::of(params),
        args: Fragment::of(args),
        bounds: Fragment::of(bounds),
        generics,
        attrs: machine.attrs,
        names,
        krate: options.krate().into_token_stream(),
        context: dispatch::params(&options.context, true),
        decide: options.hooks.iter().position(|hook| hook.decides),
        hooks,
        clock: machine.clock.map(|clock| Clock {
            step: clock.param.map_or(quote!(1), |param| quote!(#param)),
            ty: clock.ty,
        }),
        error: options.error,
        output: options.output,
        on_change: options.on_change,
        manager_derives: options.derives,
        manager_attrs: options.attrs,
        id_derives: options.id.derives,
        id_attrs: options.id.attrs,
        bevy: machine.bevy,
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

fn timer(machine: &Machine, state: usize) -> Option<Timer> {
    let span = machine.states[state].declared.timed.filter(|_| machine.states[state].keeps_time)?;
    let edge = machine.edges_of(Some(state)).find(|&edge| machine.edges[edge].duration.is_some());
    let outlasts = |edge: usize| match machine.edges[edge].way {
        Way::Enter(verb, to) => {
            verb.adds_layer() || verb.replaces_layer() && machine.graph.is_descendant(to, state)
        }
        Way::Pop | Way::Quit => false,
    };
    Some(Timer { span, after: edge.map(|edge| (edge, outlasts(edge))) })
}

fn flags(model::State { declared, .. }: &model::State) -> Vec<String> {
    let mut flags = Vec::new();
    for (flag, is_set) in [
        ("initial", declared.initial.is_some()),
        ("transparent", declared.transparent.is_some()),
        ("lend", declared.lend.is_some()),
        ("timed", declared.timed.is_some() && declared.after.is_none()),
    ] {
        flags.extend(is_set.then(|| flag.to_owned()));
    }
    for (flag, hooks) in [("through", &declared.through), ("while_paused", &declared.while_paused)]
    {
        flags.extend(hooks.first().map(|_| format!("{flag}({})", spelling(quote!(#(#hooks),*)))));
    }
    for (query, answer) in &declared.answers {
        flags.push(format!("{query} = {}", expression_text(answer)));
    }
    flags
}
