//! The one list of edges: each state's in turn, and then those of `any(..)`.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span};
use syn::Type;

use super::lookup::{Found, Lookup};
use super::state::State;
use crate::errors::Errors;
use crate::graph::{Graph, StateSet, Verb};
use crate::parse::{Deed, Options, Rule, Target, Trigger};
use crate::recovery::Doubts;
use crate::tokens::spelling;

#[derive(Clone)]
pub struct Edge {
    /// `None` in `any(..)`.
    pub from: Option<usize>,
    pub way: Way,
    /// What `goto_with`, `pop_with` or `quit_with` carries.
    pub payload: Option<Type>,
    /// `None` for a plain edge, which only hooks and `apply` take.
    pub trigger: Option<Trigger>,
    /// Where the kind of edge is written, and where its target is.
    pub keyword: Span,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Way {
    Enter(Verb, usize),
    Pop,
    Quit,
}

/// Turns what the states and `any(..)` declare into edges between states that exist.
pub struct Resolver<'a> {
    pub lookup: Lookup<'a>,
    pub doubts: &'a mut Doubts,
    pub errors: &'a mut Errors,
}

impl Resolver<'_> {
    pub fn resolve(
        &mut self,
        states: &[State],
        options: &Options,
    ) -> (Vec<Edge>, Vec<(Option<usize>, Rule)>) {
        let (mut edges, mut rules) = (Vec::new(), Vec::new());
        let quit = |from, span| Edge::plain(from, Way::Quit, options.output.clone(), span);
        for (index, State { declared, .. }) in states.iter().enumerate() {
            let from = Some(index);
            self.add_targets(from, &declared.targets, &mut edges);
            edges.extend(declared.pop.map(|span| Edge::plain(from, Way::Pop, None, span)));
            let mut seen = HashSet::new();
            for (span, ty) in &declared.pop_values {
                if seen.insert(spelling(ty)) {
                    edges.push(Edge::plain(from, Way::Pop, Some(ty.clone()), *span));
                } else {
                    self.errors.declared_twice(ty, format!("pop({})", spelling(ty)));
                }
            }
            edges.extend(declared.quit.map(|span| quit(from, span)));
            self.add_rules(from, &declared.rules, options, &mut edges, &mut rules);
        }

        let (own, has_push) = (edges.len(), edges.iter().any(Edge::pushes));
        self.add_targets(None, &options.any_targets, &mut edges);
        edges.extend(options.any_quit.map(|span| quit(None, span)));
        self.add_rules(None, &options.any_rules, options, &mut edges, &mut rules);
        for edge in &mut edges[own..] {
            self.check_shared(edge, states, has_push);
        }
        (edges, rules)
    }

    /// The state that an edge of `from` names, and whether that is a guess.
    fn target(&mut self, from: Option<usize>, name: &Ident) -> Option<(usize, bool)> {
        match self.lookup.find(name, self.errors) {
            Found::State(to) => return Some((to, false)),
            Found::Guess(to) => return Some((to, true)),
            Found::ConfiguredOut => {}
            Found::Unknown => self.doubts.add(from),
        }
        None
    }

    /// Keeps each trigger whose target exists, and adds its edge if it has one.
    fn add_rules(
        &mut self,
        from: Option<usize>,
        written: &[Rule],
        options: &Options,
        edges: &mut Vec<Edge>,
        rules: &mut Vec<(Option<usize>, Rule)>,
    ) {
        for rule in written {
            let mut enter = |verb, name| {
                let (to, _) = self.target(from, name)?;
                Some((Way::Enter(verb, to), None, name.span()))
            };
            let edge = match &rule.deed {
                Deed::Enter(verb, name, _) => enter(*verb, name),
                Deed::GotoInto(name) => enter(Verb::Goto, name),
                Deed::Pop(value) => {
                    Some((Way::Pop, value.as_ref().map(|(ty, _)| (**ty).clone()), rule.keyword))
                }
                Deed::Quit(_) => Some((Way::Quit, options.output.clone(), rule.keyword)),
                Deed::Stay => {
                    rules.push((from, rule.clone()));
                    continue;
                }
            };
            // A trigger goes with its target, since its condition may name what is gone too.
            let Some((way, payload, span)) = edge else { continue };
            let (trigger, keyword) = (Some(rule.trigger.clone()), rule.keyword);
            edges.push(Edge { from, way, payload, trigger, keyword, span });
            rules.push((from, rule.clone()));
        }
    }

    fn add_targets(&mut self, from: Option<usize>, list: &[Target], edges: &mut Vec<Edge>) {
        let (mut guessed, mut seen) = (StateSet::default(), HashMap::new());
        for Target { verb, keyword, name, payload } in list {
            let Some((to, is_guess)) = self.target(from, name) else { continue };
            guessed.extend(is_guess.then_some(to));
            let (way, payload) = (Way::Enter(*verb, to), payload.clone());
            let Some(&earlier) = seen.get(&way) else {
                seen.insert(way, edges.len());
                edges.push(Edge { span: name.span(), ..Edge::plain(from, way, payload, *keyword) });
                continue;
            };
            let earlier: &mut Edge = &mut edges[earlier];
            match (&earlier.payload, payload) {
                // The typo was not for this state after all.
                _ if guessed.contains(to) => self.doubts.add(from),
                (None, None) => self.errors.declared_twice(name, format!("{verb}({name})")),
                (None, payload @ Some(_)) => earlier.payload = payload,
                (Some(_), None) => {}
                (Some(first), Some(second)) => {
                    let first = spelling(first);
                    let problem = format!("the `goto` edge to `{name}` already carries `{first}`");
                    let help = "an edge has one payload type; for several, use an enum";
                    self.errors.over(second, problem, help);
                    self.doubts.add(from);
                }
            }
        }
    }

    fn check_shared(&mut self, edge: &mut Edge, states: &[State], has_push: bool) {
        let Way::Enter(verb, to) = edge.way else { return };
        let target = &states[to].name;
        if let Some(payload) = edge.payload.take() {
            let help = format!(
                "write `goto({target})` here, and declare the payload on each state that sends one"
            );
            self.errors.over(payload, "an edge in `any` takes no payload type", help);
            self.doubts.options = true;
        } else if verb.replaces_layer() && has_push {
            let problem = format!(
                "`any(goto({target}))` would replace only the top state, and leave the rest of the stack under `{target}`"
            );
            let help = format!("in a machine whose states push, write `any(reset({target}))`");
            self.errors.at(edge.span, problem, help);
            edge.way = Way::Enter(Verb::Reset, to);
            self.doubts.options = true;
        }
    }

    /// Gives the graph its edges. The hierarchy must be in place, for `any` depends on it.
    pub fn connect(&mut self, graph: &mut Graph, states: &[State], edges: &[Edge]) {
        let mut shared = Vec::new();
        let mut seen = HashSet::new();
        // Several triggers may take one step, and a plain edge comes before them.
        let is_new = |edge: &&Edge| edge.way == Way::Pop || seen.insert((edge.from, edge.way));
        for edge in edges.iter().filter(is_new) {
            match (edge.from, edge.way) {
                (Some(from), Way::Enter(verb, to)) => {
                    graph.nodes[from].edges.push((verb, to));
                    // A payload is joined with the source, which has to exit for that.
                    if edge.payload.is_some() && graph.is_descendant(to, from) {
                        let (source, target) = (&states[from].name, &states[to].name);
                        let problem = format!(
                            "`{source}` stays while `{target}` runs, so it cannot be turned into it"
                        );
                        let help = format!(
                            "write `goto({target})`, and put the data in the fields of `{target}`"
                        );
                        self.errors.at(edge.span, problem, help);
                        self.doubts.states.insert(from);
                    }
                }
                (Some(from), Way::Pop) => {
                    graph.nodes[from].pops = true;
                    graph.nodes[from].pops_value |= edge.payload.is_some();
                }
                (None, Way::Enter(verb, to)) if verb.adds_layer() => graph.overlays.push(to),
                (None, Way::Enter(verb, to)) => shared.push((verb, to)),
                (None, Way::Pop) | (_, Way::Quit) => {}
            }
        }
        graph.share(&shared);
    }
}

impl Edge {
    fn plain(from: Option<usize>, way: Way, payload: Option<Type>, keyword: Span) -> Self {
        Self { from, way, payload, trigger: None, keyword, span: keyword }
    }

    pub fn pushes(&self) -> bool {
        matches!(self.way, Way::Enter(verb, _) if verb.adds_layer())
    }
}
