//! From the model and its proofs to the plan.

use std::collections::HashMap;

use quote::{ToTokens, quote};

use super::{
    Clock, Data, Fallback, Opacity, Plan, Rule, State, Timer, Way, dispatch, impls, steps,
    triggers, tuning,
};
use crate::expression::expression_text;
use crate::graph::Analysis;
use crate::model::{self, Machine, TIMER_FIELDS};
use crate::parse::{Deed, Transparent, Trigger, Value};
use crate::tokens::{Fragment, adopt, same_name, spelling, unraw};

pub fn lower(mut machine: Machine, analysis: Analysis) -> Plan {
    let unknown_items =
        if machine.doubts.signatures { machine.names.hide_signatures() } else { Vec::new() };
    let Machine { states, graph, doubts, .. } = &machine;
    let is_namesake =
        |state: &model::State| state.data.is_stand_in() && same_name(&state.name, &machine.name);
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
    let (covering, pushes) = (analysis.covering(), machine.pushes());
    let has_overlays = !graph.overlays.is_empty();
    let is_parent = |state: usize| !graph.nodes[state].children.is_empty();
    let steps_beneath = has_overlays
        || machine.edges.iter().any(|it| it.pushes() && it.from.is_some_and(is_parent));

    machine.drop_doubtful_edges();
    let steps = steps::plan(&machine, &analysis);
    let mut rules = triggers::rules(&machine);
    let hooks = dispatch::hooks(&machine, &rules, pushes, &covering, &pausable);
    let defaulted_by = defaulted_by(&machine, &rules);
    let any_rules = rules.pop().unwrap_or_default();
    let why_impls_are_needed = impls::reason(&machine, &hooks);
    let facts = |state| {
        let is_optional = !impls::is_needed(&machine, &analysis, &hooks, state);
        (is_optional, triggers::can_decide_in_vain(&machine, state))
    };
    let facts: Vec<_> = machine.graph.states().map(facts).collect();
    let has_after =
        rules.iter().flatten().any(|rule| matches!(rule.written.trigger, Trigger::After { .. }));

    let Machine { options, graph, doubts, names, generics, .. } = machine;
    let lenders = names
        .traits
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((*it.lenders.last()?, index)));
    let traits_of_lender: HashMap<usize, usize> = lenders.collect();
    let mut states: Vec<State> = Vec::new();
    for (index, (state, rules)) in machine.states.into_iter().zip(rules).enumerate() {
        let (ancestors, children) = (graph.ancestors(index), graph.nodes[index].children.clone());
        let lends = |parent| traits_of_lender.get(parent).copied();
        let (is_optional, can_decide_in_vain) = facts[index];
        states.push(State {
            flags: flags(&state),
            is_initial: state.declared.initial.is_some(),
            can_be_bottom: analysis.bottom.contains(index),
            can_cover: covering.contains(index),
            has_fields: has_fields(&state),
            timer: timer(&state, &rules),
            is_optional,
            can_decide_in_vain,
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
            defaulted_by: defaulted_by[index],
            history: state.declared.history.filter(|_| graph.nodes[index].remembers),
            rules,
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
            has_spare: has_after && clock.param.is_some(),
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
        spells_out_parents: tuning::spells_out_parents(
            states.iter().filter(|it| it.children.is_empty()).map(|it| it.ancestors.len()).sum(),
        ),
        is_nested: graph.is_nested(),
        states,
        edges: machine.edges,
        steps,
        max_depth: analysis.max_depth,
        unbounded: options.unbounded,
        any_rules,
        pushes,
        has_overlays,
        steps_beneath,
        why_impls_are_needed,
        fallback,
    }
}

fn timer(state: &model::State, rules: &[Rule]) -> Option<Timer> {
    let (span, duration) =
        (state.declared.timed.filter(|_| state.keeps_time)?, &state.declared.after);
    let has_edge = rules.iter().any(|rule| matches!(rule.written.trigger, Trigger::After { .. }));
    let is_once = duration.as_ref().is_some_and(|duration| duration.is_once);
    Some(Timer { span, is_once, duration: duration.clone().filter(|_| has_edge) })
}

fn has_fields(model::State { data, declared, .. }: &model::State) -> bool {
    let Data::Struct(generated) = data else { return true };
    let timer_fields = usize::from(declared.timed.is_some())
        + usize::from(declared.after.as_ref().is_some_and(|it| it.is_once));
    let is_timers =
        |name: &proc_macro2::Ident| TIMER_FIELDS[..timer_fields].contains(&unraw(name).as_str());
    generated.fields.iter().any(|field| !field.ident.as_ref().is_some_and(is_timers))
}

/// For each state, the first edge by which a trigger enters its `Default`.
fn defaulted_by(machine: &Machine, rules: &[Vec<Rule>]) -> Vec<Option<usize>> {
    let mut edges = vec![None; machine.states.len()];
    for rule in rules
        .iter()
        .flatten()
        .filter(|rule| matches!(rule.written.deed, Deed::Enter(.., Value::Default)))
    {
        if let Some(Way::Enter(_, to)) = rule.edge.map(|edge| machine.edges[edge].way) {
            edges[to] = edges[to].or(rule.edge);
        }
    }
    edges
}

fn flags(model::State { declared, .. }: &model::State) -> Vec<String> {
    let mut flags = Vec::new();
    for (flag, is_set) in [
        ("initial", declared.initial.is_some()),
        ("transparent", declared.transparent.is_some()),
        ("through", declared.through_all.is_some()),
        ("lend", declared.lend.is_some()),
        ("timed", declared.timed.is_some() && declared.after.is_none()),
    ] {
        flags.extend(is_set.then(|| flag.to_owned()));
    }
    for (flag, hooks) in [("through", &declared.through), ("while_paused", &declared.while_paused)]
    {
        flags.extend(hooks.first().map(|_| format!("{flag}({})", spelling(quote!(#(#hooks),*)))));
    }
    flags.extend(
        declared.history.iter().map(|(_, place)| format!("history({})", expression_text(place))),
    );
    for (query, answer) in &declared.answers {
        flags.push(format!("{query} = {}", expression_text(answer)));
    }
    flags
}
