//! From the names in edges to the states they mean.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;

use super::state::{self, Data, State};
use crate::errors::Errors;
use crate::graph::{Graph, StateSet, Verb};
use crate::parse::{DeclaredEdge, Options};
use crate::suggest;
use crate::tokens::{spelling, unraw};

pub struct Edge {
    pub to: usize,
    pub declared: DeclaredEdge,
}

impl Edge {
    pub fn is(&self, verb: Verb, target: usize) -> bool {
        self.declared.verb == verb && self.to == target
    }
}

#[derive(Clone, Copy)]
pub enum Found {
    State(usize),
    /// A typo, already reported, for this state.
    Guess(usize),
    ConfiguredOut,
    Unknown,
}

/// What each name means. A wrong name is reported once, however many edges repeat it.
pub struct Lookup {
    found: HashMap<String, Found>,
    names: Vec<String>,
    /// For each state that holds the user's own type: that type's name, the variant's, and its
    /// index.
    own_types: Vec<(String, Ident, usize)>,
}

impl Lookup {
    pub fn new(states: &[State], written_names: &[Ident]) -> Self {
        let names: Vec<String> = written_names.iter().map(unraw).collect();
        let mut found = HashMap::new();
        for name in &names {
            found.insert(name.clone(), Found::ConfiguredOut);
        }
        let mut own_types = Vec::new();
        for (index, state) in states.iter().enumerate() {
            found.insert(unraw(&state.name), Found::State(index));
            if let Data::Own(_) = state.data {
                let spelt = spelling(&state.ty);
                let name = spelt.split('<').next().and_then(|path| path.rsplit(':').next());
                own_types.push((name.unwrap_or_default().to_owned(), state.name.clone(), index));
            }
        }
        Self { found, names, own_types }
    }

    pub fn find(&mut self, name: &Ident, errors: &mut Errors) -> Found {
        if let Some(&found) = self.found.get(&unraw(name)) {
            return found;
        }
        let found = self.report(name, errors);
        self.found.insert(unraw(name), found);
        found
    }

    fn report(&self, name: &Ident, errors: &mut Errors) -> Found {
        if let Some((_, variant, index)) = self.own_types.iter().find(|(ty, ..)| name == ty) {
            let problem = format!("`{name}` is the type of a state, and edges name variants");
            errors.at(name.span(), problem, format!("write `{variant}`"));
            return Found::Guess(*index);
        }
        let mut seen = HashSet::new();
        let known: Vec<&str> = self
            .names
            .iter()
            .map(String::as_str)
            .filter(|&name| seen.insert(name.to_owned()))
            .collect();
        match suggest::unknown(name, "state", &known, errors).map(|guess| self.found[guess]) {
            Some(Found::State(index)) => Found::Guess(index),
            Some(found) => found,
            None => Found::Unknown,
        }
    }
}

/// Fills in each state's edges, and gives those of `any(..)`.
pub fn resolve(
    states: &mut [State],
    options: &mut Options,
    lookup: &mut Lookup,
    errors: &mut Errors,
) -> Vec<Edge> {
    for state in &mut *states {
        let declared = std::mem::take(&mut state.declared.edges);
        state.edges = resolve_list(declared, &mut state.declared.spoiled, lookup, errors);
        remove_repeated_pops(state, errors);
    }

    let declared = std::mem::take(&mut options.any_edges);
    let mut any_edges = resolve_list(declared, &mut options.spoiled, lookup, errors);
    let has_push = states.iter().any(State::pushes);
    for edge in &mut any_edges {
        let DeclaredEdge { verb, target, payload, .. } = &mut edge.declared;
        if let Some(payload) = payload.take() {
            let help = format!(
                "write `goto({target})` here, and declare the payload on each state that sends one"
            );
            errors.over(payload, "an edge in `any` takes no payload type", help);
            options.spoiled = true;
        } else if *verb == Verb::Goto && has_push {
            let problem = format!(
                "`any(goto({target}))` would replace only the top state, and leave the rest of the stack under `{target}`"
            );
            errors.at(
                target.span(),
                problem,
                format!("in a machine that pushes, write `any(reset({target}))`"),
            );
            *verb = Verb::Reset;
            options.spoiled = true;
        }
    }
    if options.spoiled {
        state::spoil_all(states);
    }
    any_edges
}

fn resolve_list(
    list: Vec<DeclaredEdge>,
    spoiled: &mut bool,
    lookup: &mut Lookup,
    errors: &mut Errors,
) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    let mut guessed = StateSet::default();
    for declared in list {
        let to = match lookup.find(&declared.target, errors) {
            Found::State(to) => to,
            Found::Guess(to) => {
                guessed.insert(to);
                to
            }
            Found::ConfiguredOut => continue,
            Found::Unknown => {
                *spoiled = true;
                continue;
            }
        };
        let Some(earlier) = edges.iter_mut().find(|edge| edge.is(declared.verb, to)) else {
            edges.push(Edge { to, declared });
            continue;
        };
        let DeclaredEdge { verb, target, payload, .. } = declared;
        match (&earlier.declared.payload, payload) {
            // The typo was not for this state after all.
            _ if guessed.contains(to) => *spoiled = true,
            (None, None) => errors.at(
                target.span(),
                format!("`{verb}({target})` is declared twice"),
                "remove one",
            ),
            (None, payload @ Some(_)) => earlier.declared.payload = payload,
            (Some(_), None) => {}
            (Some(first), Some(second)) => {
                let problem =
                    format!("the `goto` edge to `{target}` already carries `{}`", spelling(first));
                errors.over(
                    second,
                    problem,
                    "an edge has one payload type; for several, use an enum",
                );
                *spoiled = true;
            }
        }
    }
    edges
}

fn remove_repeated_pops(state: &mut State, errors: &mut Errors) {
    let mut seen = HashSet::new();
    state.declared.pop_values.retain(|(_, ty)| {
        let is_new = seen.insert(spelling(ty));
        if !is_new {
            errors.over(ty, format!("`pop({})` is declared twice", spelling(ty)), "remove one");
        }
        is_new
    });
}

/// A payload is joined with the source to build the target, which needs the source to exit.
pub fn refuse_payloads_to_descendants(graph: &Graph, states: &mut [State], errors: &mut Errors) {
    for (source, state) in states.iter_mut().enumerate() {
        let inward = state.edges.iter().filter(|edge| graph.is_descendant(edge.to, source));
        for DeclaredEdge { target, .. } in
            inward.map(|edge| &edge.declared).filter(|edge| edge.payload.is_some())
        {
            let problem = format!(
                "`{}` stays while `{target}` runs, so it cannot be turned into it",
                state.name
            );
            let help =
                format!("write `goto({target})`, and put the data in the fields of `{target}`");
            errors.at(target.span(), problem, help);
            state.declared.spoiled = true;
        }
    }
}

/// Gives every node its edges and flags. The hierarchy must be in place, for `any` depends on it.
pub fn add_to_graph(graph: &mut Graph, states: &[State], any_edges: &[Edge]) {
    for (index, state) in states.iter().enumerate() {
        let shared = any_edges.iter().filter(|edge| {
            !graph.is_within(index, edge.to) && !state.declares(edge.declared.verb, edge.to)
        });
        let edges =
            state.edges.iter().chain(shared).map(|edge| (edge.declared.verb, edge.to)).collect();

        let node = &mut graph.nodes[index];
        node.edges = edges;
        node.initial = state.declared.initial.is_some();
        node.is_unit = state.is_unit();
        node.pops_value = !state.declared.pop_values.is_empty();
        node.pops = node.pops_value || state.declared.pop.is_some();
    }
}
