//! The machine as the generators see it: names resolved, mistakes reported and repaired.
//!
//! It keeps the user's own tokens, so that errors and the editor point at them.

mod attrs;
mod edges;
mod generics;
mod hierarchy;
mod lifetimes;
mod names;
mod options;
mod serde;
mod state;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Generics, Visibility};

pub use attrs::{EnumAttrs, StateAttrs, last_segment};
pub use edges::Edge;
pub use generics::{projects, remove_defaults};
pub use names::{Names, Traits};
pub use options::is_free_on_manager;
pub use serde::SerdeTrait;
pub use state::{Data, State, Struct};

use crate::errors::{Errors, error};
use crate::graph::{self, Entry, Graph};
use crate::handoff::Input;
use crate::parse::{DeclaredEdge, Hook, HookKind, Options};
use crate::tokens::replace_self;

/// Far above any game that we know of, and low enough for rustc to finish.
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
    pub names: Names,
    pub states: Vec<State>,
    pub any_edges: Vec<Edge>,
    pub graph: Graph,
    /// It is not known which state is whose child, nor therefore which trait each implements.
    pub hierarchy_spoiled: bool,
}

pub fn build(mut input: Input, errors: &mut Errors) -> Machine {
    let name = input.name.clone();
    let arguments = input.generics.split_for_impl().1;
    let ty = quote!(#name #arguments);
    let attrs = EnumAttrs::parse(&input, errors);
    // With the turbofish it is valid in a path to a function, too.
    let turbofish = arguments.as_turbofish();
    let mut options =
        Options::parse(replace_self(&input.options, &quote!(#name #turbofish)), errors);
    generics::spell_out_self(&mut input.generics, &ty);
    let unused_params = generics::unused(&input, errors);
    let mut states = state::build_all(&input, &ty, &attrs, errors);
    options::check(&mut options, &states, errors);
    lifetimes::check(&mut options, &mut states, errors);

    if states.is_empty() {
        let help = "add a variant, and put `#[state(initial)]` on it";
        errors.at(name.span(), format!("`{name}` has no states"), help);
    }

    let mut lookup = edges::Lookup::new(&states, &input.written_names);
    let any_edges = edges::resolve(&mut states, &mut options, &mut lookup, errors);
    let (mut graph, hierarchy_spoiled) = hierarchy::link(&mut states, &mut lookup, errors);
    edges::refuse_payloads_to_descendants(&graph, &mut states, errors);
    edges::add_to_graph(&mut graph, &states, &any_edges);

    Machine {
        names: Names::new(&input, &options, &states, errors),
        name,
        ty,
        vis: input.vis,
        generics: generics::adopt_lifetimes(input.generics),
        unused_params,
        attrs,
        options,
        states,
        any_edges,
        graph,
        hierarchy_spoiled,
    }
}

/// The one error after which nothing is generated, since that is what would take so long.
pub fn check_size(Input { name, variants, .. }: &Input) -> syn::Result<()> {
    if variants.len() <= MAX_STATES {
        return Ok(());
    }
    let problem = format!("`{name}` has {} states, and the limit is {MAX_STATES}", variants.len());
    Err(error(name.span(), problem, "split it up: a state can keep other machines in its fields"))
}

impl Machine {
    /// Whether some state's edges are not fully known.
    pub fn is_spoiled(&self) -> bool {
        self.states.iter().any(|state| state.declared.spoiled)
    }

    pub fn is_nested(&self) -> bool {
        self.graph.nodes.iter().any(|node| node.parent.is_some())
    }

    pub fn has_push(&self) -> bool {
        self.states.iter().any(State::pushes)
    }

    /// The ancestors of `state` that lend it their data, outermost first.
    pub fn lenders(&self, state: usize) -> Vec<usize> {
        let mut ancestors = self.graph.ancestors(state);
        ancestors.retain(|&ancestor| self.states[ancestor].declared.lend.is_some());
        ancestors
    }

    /// The parents that lend to the states that implement `traits`, outermost first.
    pub fn lenders_of(&self, traits: &Traits) -> Vec<usize> {
        let Some(innermost) = traits.lender else {
            return Vec::new();
        };
        let mut lenders = self.lenders(innermost);
        lenders.push(innermost);
        lenders
    }

    /// The pair of traits that `state` implements.
    pub fn traits_of(&self, state: usize) -> &Traits {
        let lender = self.lenders(state).pop();
        let mut all = self.names.traits.iter();
        all.find(|traits| traits.lender == lender).unwrap_or(&self.names.traits[0])
    }

    /// Whether `hook` can get to a layer under the top one.
    pub fn reaches_beneath(&self, hook: &Hook) -> bool {
        self.has_push()
            && match hook.kind {
                HookKind::Update | HookKind::Event => {
                    self.states.iter().any(|state| state.lets_through(hook))
                }
                HookKind::Render => {
                    self.states.iter().any(|state| state.declared.transparent.is_some())
                }
                HookKind::Broadcast => true,
                HookKind::Query => false,
            }
    }

    /// Where the user wrote `edge`: on its source, or else in `any(..)`.
    pub fn declaration(&self, edge: graph::Edge) -> &DeclaredEdge {
        let mut written = self.states[edge.source].edges.iter().chain(&self.any_edges);
        let found = written.find(|written| written.is(edge.verb, edge.target));
        &found.expect("the graph holds only edges that were declared").declared
    }

    pub fn entry_span(&self, entry: Entry) -> Span {
        match entry {
            Entry::Start(state) => self.states[state].declared.initial.unwrap_or(self.name.span()),
            Entry::Edge(edge) => self.declaration(edge).target.span(),
        }
    }

    /// Each `goto(A(T))`, with its source and its `T`.
    pub fn payload_edges(&self) -> Vec<(&State, &Edge, &syn::Type)> {
        let mut found = Vec::new();
        for state in self.states.iter().filter(|state| !state.declared.spoiled) {
            for edge in &state.edges {
                if let Some(ty) = &edge.declared.payload {
                    found.push((state, edge, ty));
                }
            }
        }
        found
    }
}
