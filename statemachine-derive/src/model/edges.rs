//! The one list of edges: each state's in turn, and then those of `any(..)`.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Span, TokenStream};
use syn::Type;

use super::lookup::{Found, Lookup};
use super::state::State;
use crate::errors::Errors;
use crate::graph::{Graph, StateSet, Verb};
use crate::parse::{After, Options, Target, TimerEdge};
use crate::recovery::Doubts;
use crate::tokens::spelling;

#[derive(Clone)]
pub struct Edge {
    /// `None` in `any(..)`.
    pub from: Option<usize>,
    pub way: Way,
    /// What `goto_with`, `pop_with` or `quit_with` carries.
    pub payload: Option<Type>,
    /// The duration of the `after` that takes it.
    pub duration: Option<TokenStream>,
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

pub struct Resolver<'a, 'b> {
    pub lookup: &'b mut Lookup<'a>,
    pub doubts: &'b mut Doubts,
    pub errors: &'b mut Errors,
}

impl Resolver<'_, '_> {
    pub fn resolve(&mut self, states: &[State], options: &Options) -> Vec<Edge> {
        let mut edges = Vec::new();
        let bare = |from, way, payload: Option<&Type>, span| Edge {
            from,
            way,
            payload: payload.cloned(),
            duration: None,
            keyword: span,
            span,
        };
        let quit = |from, span| bare(from, Way::Quit, options.output.as_ref(), span);
        for (index, State { declared, .. }) in states.iter().enumerate() {
            let (from, first) = (Some(index), edges.len());
            if !self.add_targets(from, &declared.targets, &mut edges) {
                self.doubts.states.insert(index);
            }
            edges.extend(declared.pop.map(|span| bare(from, Way::Pop, None, span)));
            let mut seen = HashSet::new();
            for (span, ty) in &declared.pop_values {
                if seen.insert(spelling(ty)) {
                    edges.push(bare(from, Way::Pop, Some(ty), *span));
                } else {
                    let problem = format!("`pop({})` is declared twice", spelling(ty));
                    self.errors.over(ty, problem, "remove one");
                }
            }
            edges.extend(declared.quit.map(|span| quit(from, span)));
            if let Some(after) = &declared.after {
                self.add_timer(index, after, options, first, &mut edges);
            }
        }

        let own = edges.len();
        self.doubts.options |= !self.add_targets(None, &options.any_targets, &mut edges);
        let has_push = edges.iter().any(Edge::pushes);
        for edge in &mut edges[own..] {
            self.check_shared(edge, states, has_push);
        }
        edges.extend(options.any_quit.map(|span| quit(None, span)));
        edges
    }

    /// Marks the edge of `after` among those from `first` on, and declares it if it is not there.
    fn add_timer(
        &mut self,
        state: usize,
        after: &After,
        options: &Options,
        first: usize,
        edges: &mut Vec<Edge>,
    ) {
        let After { duration, keyword, edge } = after;
        let (way, span) = match edge {
            TimerEdge::Enter(verb, name) => match self.lookup.find(name, self.errors) {
                Found::State(to) | Found::Guess(to) => (Way::Enter(*verb, to), name.span()),
                Found::ConfiguredOut => return,
                Found::Unknown => return self.doubts.states.extend([state]),
            },
            TimerEdge::Pop => (Way::Pop, *keyword),
            TimerEdge::Quit if options.output.as_ref().is_some_and(|ty| !is_unit(ty)) => {
                let help = "write `timed` and `quit`, and call `Next::quit_with` in a hook";
                self.errors.at(
                    *keyword,
                    "a timer cannot `quit`, since it has no `output` to give",
                    help,
                );
                return self.doubts.states.extend([state]);
            }
            TimerEdge::Quit => (Way::Quit, *keyword),
        };
        let is_it = |edge: &Edge| edge.way == way && (way != Way::Pop || edge.payload.is_none());
        let index = edges[first..].iter().position(is_it).map_or(edges.len(), |it| first + it);
        if index == edges.len() {
            edges.push(Edge {
                from: Some(state),
                way,
                payload: None,
                duration: None,
                keyword: *keyword,
                span,
            });
        }
        edges[index].duration = Some(duration.clone());
    }

    /// Says whether all were understood.
    fn add_targets(&mut self, from: Option<usize>, list: &[Target], edges: &mut Vec<Edge>) -> bool {
        let (mut understood, mut guessed, mut seen) = (true, StateSet::default(), HashMap::new());
        for Target { verb, keyword, name, payload } in list {
            let to = match self.lookup.find(name, self.errors) {
                Found::State(to) => to,
                Found::Guess(to) => {
                    guessed.insert(to);
                    to
                }
                Found::ConfiguredOut => continue,
                Found::Unknown => {
                    understood = false;
                    continue;
                }
            };
            let (way, payload) = (Way::Enter(*verb, to), payload.clone());
            let Some(&earlier) = seen.get(&way) else {
                seen.insert(way, edges.len());
                edges.push(Edge {
                    from,
                    way,
                    payload,
                    duration: None,
                    keyword: *keyword,
                    span: name.span(),
                });
                continue;
            };
            let earlier: &mut Edge = &mut edges[earlier];
            match (&earlier.payload, payload) {
                // The typo was not for this state after all.
                _ if guessed.contains(to) => understood = false,
                (None, None) => {
                    let problem = format!("`{verb}({name})` is declared twice");
                    self.errors.at(name.span(), problem, "remove one");
                }
                (None, payload @ Some(_)) => earlier.payload = payload,
                (Some(_), None) => {}
                (Some(first), Some(second)) => {
                    let first = spelling(first);
                    let problem = format!("the `goto` edge to `{name}` already carries `{first}`");
                    let help = "an edge has one payload type; for several, use an enum";
                    self.errors.over(second, problem, help);
                    understood = false;
                }
            }
        }
        understood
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
            let help = format!("in a machine that pushes, write `any(reset({target}))`");
            self.errors.at(edge.span, problem, help);
            edge.way = Way::Enter(Verb::Reset, to);
            self.doubts.options = true;
        }
    }

    /// Gives the graph its edges. The hierarchy must be in place, for `any` depends on it.
    pub fn connect(&mut self, graph: &mut Graph, states: &[State], edges: &[Edge]) {
        let mut shared = Vec::new();
        for edge in edges {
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

fn is_unit(ty: &Type) -> bool {
    matches!(ty, Type::Tuple(tuple) if tuple.elems.is_empty())
}

impl Edge {
    pub fn pushes(&self) -> bool {
        matches!(self.way, Way::Enter(verb, _) if verb.adds_layer())
    }
}
