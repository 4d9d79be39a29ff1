//! The machine as it was meant: names resolved, mistakes reported and repaired.
//!
//! It keeps the user's own tokens, so that errors and the editor point at them.

mod attrs;
mod bevy;
mod clock;
mod data;
mod declarations;
mod edges;
mod generics;
mod hierarchy;
mod history;
mod hooks;
mod lifetimes;
mod links;
mod lookup;
mod names;
mod options;
mod serde;
mod state;
mod triggers;

use std::collections::HashMap;
use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Generics, Visibility};

pub use attrs::{EnumAttrs, StateAttrs};
pub use bevy::Bevy;
pub use clock::TIMER_FIELDS;
pub use data::{Data, Struct, path_of};
pub use edges::{Edge, Way};
pub use generics::{projects, remove_defaults};
pub use names::{Names, Traits};
pub use options::is_free_on_manager;
pub use serde::{Form, Items, SerdeTrait};
pub use state::State;
pub use triggers::is_asked_before;

use crate::errors::{Errors, error};
use crate::graph::{Arrow, Entry, Graph, StateSet, Verb};
use crate::handoff::Input;
use crate::parse::{Options, Rule};
use crate::recovery::Doubts;
use crate::tokens::replace_self;

/// Far above any game that we know of, and low enough for rustc to finish.
/// The library's `StateSet` has room for this many.
const MAX_STATES: usize = 4096;

pub struct Machine {
    pub name: Ident,
    /// The enum with its generic arguments.
    pub ty: TokenStream,
    pub vis: Visibility,
    pub generics: Generics,
    /// A type for each generic parameter that no state mentions, which is an error.
    pub unused_params: Vec<TokenStream>,
    pub attrs: EnumAttrs,
    pub options: Options,
    pub clock: Option<clock::Clock>,
    pub bevy: Option<Bevy>,
    pub names: Names,
    pub states: Vec<State>,
    pub edges: Vec<Edge>,
    /// Where in `edges` each source first has each way.
    positions: HashMap<(Option<usize>, Way), usize>,
    /// Each trigger with its source, in the order of their edges. A `stay` has none.
    pub rules: Vec<(Option<usize>, Rule)>,
    pub graph: Graph,
    in_overlays: StateSet,
    pub doubts: Doubts,
}

pub fn build(mut input: Input, errors: &mut Errors) -> Machine {
    let name = input.name.clone();
    let arguments = input.generics.split_for_impl().1;
    let ty = quote!(#name #arguments);
    // With the turbofish it is valid in a path to a function, too.
    let turbofish = arguments.as_turbofish();
    let mut options =
        Options::parse(replace_self(&input.options, &quote!(#name #turbofish)), errors);
    links::mend(&mut input);
    let mut attrs = EnumAttrs::parse(&input, &options, errors);
    generics::spell_out_self(&mut input.generics, &ty);
    let unused_params = generics::unused(&input, errors);
    options::check(&mut options, errors);
    let take = |variant| declarations::take(variant, &attrs, &options, errors);
    let mut declared: Vec<_> = input.variants.iter_mut().map(take).collect();
    triggers::check(&mut options, &input.variants, &mut declared, errors);
    let mut doubts = Doubts {
        options: options.spoiled,
        signatures: options.lacks_signatures,
        ..Doubts::default()
    };
    let clock = clock::Clock::resolve(&options, &input, &declared, &attrs, errors);
    let mut states =
        state::build_all(&input, declared, &ty, &attrs, clock.as_ref(), &mut doubts, errors);
    options::check_states(&mut options, &states, errors);
    serde::default_timers(&mut states, &name, &mut attrs.serde);
    let bevy = bevy::build(&mut options, &mut attrs, &mut states, errors);
    lifetimes::check(&mut options, &mut states, errors);

    if states.is_empty() {
        let help = "add a variant, and put `#[state(initial)]` on it";
        errors.at(name.span(), format!("`{name}` has no states"), help);
    }

    let lookup = lookup::Lookup::new(&states, &input.written_names);
    let mut resolver = edges::Resolver { lookup, doubts: &mut doubts, errors };
    let (edges, rules) = resolver.resolve(&states, &options);
    let mut graph = hierarchy::link(&states, &mut resolver);
    history::check(&mut graph, &states, &options.context, resolver.doubts, resolver.errors);
    resolver.connect(&mut graph, &states, &edges);

    Machine {
        names: Names::new(&input, &options, &states, &graph, errors),
        name,
        ty,
        vis: input.vis,
        generics: generics::adopt_lifetimes(input.generics),
        unused_params,
        attrs,
        options,
        clock,
        bevy,
        states,
        positions: positions(&edges),
        edges,
        rules,
        in_overlays: graph.in_overlays(),
        graph,
        doubts,
    }
}

/// Refuses too many states. Only after this error is nothing generated, since that would take long.
pub fn check_size(Input { name, variants, .. }: &Input) -> syn::Result<()> {
    if variants.len() <= MAX_STATES {
        return Ok(());
    }
    let problem = format!("`{name}` has {} states, and the limit is {MAX_STATES}", variants.len());
    Err(error(name.span(), problem, "split it up: a state can keep other machines in its fields"))
}

fn positions(edges: &[Edge]) -> HashMap<(Option<usize>, Way), usize> {
    edges.iter().enumerate().rev().map(|(index, edge)| ((edge.from, edge.way), index)).collect()
}

impl Machine {
    pub fn pushes(&self) -> bool {
        self.edges.iter().any(Edge::pushes)
    }

    pub fn edges_of(&self, from: Option<usize>) -> Range<usize> {
        let rank = |from: Option<usize>| from.unwrap_or(usize::MAX);
        let start = self.edges.partition_point(|edge| rank(edge.from) < rank(from));
        start..self.edges.partition_point(|edge| rank(edge.from) <= rank(from))
    }

    pub fn index_of(&self, from: Option<usize>, way: Way) -> Option<usize> {
        self.positions.get(&(from, way)).copied()
    }

    /// Whether the hooks of `state` can take this kind of edge in `any(..)`. No hook opens an
    /// overlay, and a `goto` acts beneath the overlays.
    pub fn shares_verb(&self, state: usize, verb: Verb) -> bool {
        verb.clears_stack() || verb.replaces_layer() && !self.in_overlays.contains(state)
    }

    /// Whether `any(..)` gives `state` this way.
    pub fn shares(&self, state: usize, way: Way) -> bool {
        let is_withheld = matches!(way, Way::Enter(verb, to) if !self.shares_verb(state, verb) || self.graph.is_within(state, to));
        !is_withheld && self.index_of(None, way).is_some()
    }

    /// The edge as the user wrote it: on its source, or else in `any(..)`.
    pub fn edge(&self, from: Option<usize>, way: Way) -> &Edge {
        let index = self.index_of(from, way).or(self.index_of(None, way));
        &self.edges[index.expect("the graph holds only edges that were declared")]
    }

    pub fn declaration(&self, arrow: Arrow) -> &Edge {
        self.edge(Some(arrow.source), Way::Enter(arrow.verb, arrow.target))
    }

    pub fn entry_span(&self, entry: Entry) -> Span {
        match entry {
            Entry::Start(state) => self.states[state].declared.initial.unwrap_or(self.name.span()),
            Entry::Overlay(state) => self.edge(None, Way::Enter(Verb::Push, state)).span,
            Entry::Edge(edge) => self.declaration(edge).span,
        }
    }

    pub fn drop_doubtful_edges(&mut self) {
        let doubts = &self.doubts;
        let is_sure = |from: Option<usize>| !from.map_or(doubts.options, |from| doubts.about(from));
        self.edges.retain(|edge| is_sure(edge.from));
        self.rules.retain(|(from, _)| is_sure(*from));
        self.positions = positions(&self.edges);
    }
}
