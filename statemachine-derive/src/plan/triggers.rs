//! In which hooks each trigger is asked, and what its step means for its state.

use super::{Rule, Way};
use crate::model::{Machine, is_asked_before};
use crate::parse::{Deed, HookKind, Trigger};
use crate::tokens::same_name;

/// The triggers of each state, and then those of `any(..)`.
pub fn rules(machine: &Machine) -> Vec<Vec<Rule>> {
    let Machine { options, states, graph, edges, .. } = machine;
    let clock = machine.clock.as_ref().and_then(|clock| clock.hook.as_ref());
    let mut triggered = (0..edges.len()).filter(|&edge| edges[edge].trigger.is_some());
    let mut rules: Vec<Vec<Rule>> = (0..=states.len()).map(|_| Vec::new()).collect();
    for (from, written) in &machine.rules {
        let list = &mut rules[from.unwrap_or(states.len())];
        let edge = if let Deed::Stay = written.deed { None } else { triggered.next() };
        let earlier =
            list.iter().rev().find(|rule| matches!(rule.written.trigger, Trigger::When(_)));
        let is_asked = |&number: &usize| {
            let hook = &options.hooks[number];
            match &written.trigger {
                // Where one `when` cannot be asked, the list ends.
                Trigger::When(_) => {
                    hook.kind == HookKind::Update
                        && is_asked_before(written, hook, options)
                        && earlier.is_none_or(|rule| rule.hooks.contains(&number))
                }
                Trigger::On { hook: name, .. } => same_name(name, &hook.name),
                Trigger::After { .. } => {
                    clock == Some(&hook.name) && from.is_some_and(|state| states[state].keeps_time)
                }
            }
        };
        let descendant = match (edge.map(|edge| edges[edge].way), from) {
            (Some(Way::Enter(verb, to)), Some(from)) => {
                Some(to).filter(|&to| verb.replaces_layer() && graph.is_descendant(to, *from))
            }
            (_, _) => None,
        };
        let hooks = (0..options.hooks.len()).filter(is_asked).collect();
        list.push(Rule { written: written.clone(), edge, descendant, hooks });
    }
    rules
}

/// Whether the `decide` of `state` can answer with a step for what is already so.
pub fn can_decide_in_vain(machine: &Machine, state: usize) -> bool {
    let Machine { edges, graph, .. } = machine;
    let is_parent = !graph.nodes[state].children.is_empty();
    let shared = if is_parent { machine.edges_of(None) } else { 0..0 };
    machine.edges_of(Some(state)).chain(shared).any(|edge| match edges[edge].way {
        Way::Enter(verb, _) if verb.adds_layer() => edges[edge].from.is_some(),
        Way::Enter(verb, to) => verb.replaces_layer() && graph.is_descendant(to, state),
        Way::Pop | Way::Quit => false,
    })
}
