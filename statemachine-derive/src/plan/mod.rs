//! The machine as the generators see it: one finished value, which they only print.

mod dispatch;
mod impls;
mod lower;
mod steps;
mod triggers;
pub mod tuning;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{ExprPath, Generics, Meta, Path, Type, Visibility};

pub use crate::graph::{StateSet, Verb};
pub use crate::model::{Bevy, Data, Edge, EnumAttrs, Names, StateAttrs, Traits, Way};
use crate::parse::{self, Duration};
use crate::tokens::Fragment;
pub use lower::lower;

pub struct Plan {
    pub name: Ident,
    /// The enum with its generic arguments.
    pub ty: Fragment,
    pub vis: Visibility,
    /// The same, for generated items.
    pub item_vis: TokenStream,
    pub generics: Generics,
    /// The enum's generics: as an impl declares them, as a type takes them, and its `where` clause.
    pub params: Fragment,
    pub args: Fragment,
    pub bounds: Fragment,
    pub attrs: EnumAttrs,
    pub names: Names,
    pub krate: TokenStream,

    pub context: Vec<Param>,
    pub hooks: Vec<Hook>,
    pub clock: Option<Clock>,
    pub error: Option<Type>,
    pub output: Option<Type>,
    pub on_change: Option<ExprPath>,
    pub manager_derives: Vec<Path>,
    pub manager_attrs: Vec<Meta>,
    pub id_derives: Vec<Path>,
    pub id_attrs: Vec<Meta>,
    pub bevy: Option<Bevy>,

    pub states: Vec<State>,
    /// In the order of `GRAPH.edges()`, so an edge's position here is its index there.
    pub edges: Vec<Edge>,
    pub steps: Steps,
    /// The triggers of `any(..)`.
    pub any_rules: Vec<Rule>,
    /// `None` if the stack can grow without end.
    pub max_depth: Option<usize>,
    /// Where `unbounded` is written.
    pub unbounded: Option<Span>,
    pub is_nested: bool,
    /// Whether each leaf's arm calls its parents too. Otherwise a loop does.
    pub spells_out_parents: bool,
    pub pushes: bool,
    pub has_overlays: bool,
    /// Whether layers can outlast a step under them, so that the one it leads to is not on top.
    pub steps_beneath: bool,
    /// For the error about a state without one.
    pub why_impls_are_needed: String,
    /// Which of the hooks is `decide`.
    pub decide: Option<usize>,
    pub fallback: Fallback,
}

pub struct State {
    pub name: Ident,
    pub ty: Fragment,
    pub data: Data,
    pub attrs: StateAttrs,
    /// Its flags as they are written, for the docs.
    pub flags: Vec<String>,
    pub is_initial: bool,
    pub can_be_bottom: bool,
    /// Whether it can stand in any other layer.
    pub can_cover: bool,
    /// Whether the user has given it any field but a timer's.
    pub has_fields: bool,
    /// Whether it may do without an impl of its hooks trait.
    pub is_optional: bool,
    /// Whether its `decide` can answer with a step for what is already so.
    pub can_decide_in_vain: bool,
    /// Outermost first.
    pub ancestors: Vec<usize>,
    pub children: Vec<usize>,
    pub covered_by: StateSet,
    /// Which of [`Names::traits`] it implements.
    pub traits: usize,
    /// Whether the manager calls its hooks at all, and whether it can under another layer.
    pub is_called: bool,
    pub is_pausable: bool,
    pub opacity: Opacity,
    /// The state that its overlay opens with.
    pub overlay: Option<usize>,
    /// If the machine ever builds it as a parent or a first child: the first edge that needs that,
    /// and the state that the edge names.
    pub built_for: Option<(Span, usize)>,
    /// The first edge by which a trigger enters its `Default`.
    pub defaulted_by: Option<usize>,
    pub timer: Option<Timer>,
    pub rules: Vec<Rule>,
    /// Where `history` is written, and its place.
    pub history: Option<(Span, TokenStream)>,
}

pub struct Clock {
    pub ty: Type,
    /// What one call of its hook adds.
    pub step: TokenStream,
    /// Whether an `after` can leave time to spare, as none does under a clock that counts calls.
    pub has_spare: bool,
}

pub struct Timer {
    pub span: Span,
    /// Whether it has the field `duration`.
    pub is_once: bool,
    /// The duration of its `after`.
    pub duration: Option<Duration>,
}

/// A trigger.
pub struct Rule {
    pub written: parse::Rule,
    /// `None` for `stay`.
    pub edge: Option<usize>,
    /// Its target, if it is a `goto` to a descendant of its state.
    pub descendant: Option<usize>,
    /// The hooks in which it is asked, by their numbers.
    pub hooks: Vec<usize>,
}

/// What a variant says to a query, for itself or for a descendant.
pub struct Answer {
    pub state: usize,
    /// The state on whose variant it is written.
    pub owner: usize,
    pub expression: TokenStream,
}

pub enum Opacity {
    Opaque,
    Transparent,
    Asked(ExprPath),
}

#[derive(Clone)]
pub struct Param {
    pub name: Ident,
    pub ty: TokenStream,
    /// It is no reference, and one call can pass it to several hooks.
    pub must_copy: bool,
    /// It is a `&mut`.
    pub is_exclusive: bool,
}

pub struct Hook {
    pub name: Ident,
    /// Its position among the hooks.
    pub number: usize,
    pub role: Role,
    /// Whether it takes `&mut self`.
    pub mutates: bool,
    /// Its own parameters, then the context if it gets that.
    pub params: Vec<Param>,
    pub own_params: usize,
    pub is_on_manager: bool,
    /// The library's `Cause` for the steps that it answers with.
    pub cause: TokenStream,
    /// Whether time passes with it, and whether each state decides just before it.
    pub is_clock: bool,
    pub asks_first: bool,
    /// The states that it reaches `while_paused`.
    pub while_paused: Vec<usize>,
    /// A query's default, and the answer for each state whose variant, or a parent's, has one.
    pub default: Option<TokenStream>,
    pub answers: Vec<Answer>,
    /// For each state, whether the hook goes on beneath its layer. Empty if it never does.
    pub beneath: Vec<Reach>,
    /// The states that let it `through`. For a query: the leaves of the layers that do.
    pub opened_by: Vec<usize>,
    /// Whether a layer between two others can stop it, so that its start must be searched for.
    pub stops_midway: bool,
}

pub enum Role {
    Update,
    Event,
    Render,
    Broadcast,
    Query(TokenStream),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Never,
    IfAsked,
    Always,
}

/// What the edges allow the user's code, and what they need of it.
#[derive(Default)]
pub struct Steps {
    pub grants: Vec<(usize, Grant)>,
    /// Whether each edge is the first of its source for its step, and so the one that hooks take.
    pub is_first: Vec<bool>,
    /// Each type that is popped or passed to `goto_with`, once for each way that it is spelt.
    pub payloads: Vec<Type>,
    /// For each edge, the position of its payload among those.
    pub payload_of: Vec<usize>,
    /// The gotos on which the source exits. `None` stands for every source or target.
    pub exits: Vec<(Option<usize>, Option<usize>)>,
    /// The edges whose payload `goto_with` takes, and whether it does so from any source.
    pub carriers: Vec<(usize, bool)>,
    /// Each state that receives, with each push and pop that brings it another type.
    pub deliveries: Vec<(usize, Vec<(usize, usize)>)>,
}

/// Something that one state may do.
pub enum Grant {
    Start,
    /// To take this edge.
    Edge(usize),
    /// To take the edges of `any` of this kind, but for those to these states.
    Shared(Verb, Vec<usize>),
}

/// What is left out after a mistake. It is empty for a machine that compiles.
#[derive(Default)]
pub struct Fallback {
    /// The states that get every edge.
    pub states: Vec<usize>,
    /// Whether `AnyState` does too.
    pub any: bool,
    /// The state that is named like the enum.
    pub namesake: Option<usize>,
    /// A type for each generic parameter that no state mentions.
    pub unused_params: Vec<TokenStream>,
    /// The names of the manager and the traits, if those have had to be generated under others.
    pub unknown_items: Vec<Ident>,
}
