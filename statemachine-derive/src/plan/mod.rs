//! The machine as the generators see it: one finished value, which they only print.

mod dispatch;
mod lower;
mod steps;
pub mod tuning;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{ExprPath, Generics, Meta, Path, Type, Visibility};

pub use crate::graph::{StateSet, Verb};
pub use crate::model::{Bevy, Data, Edge, EnumAttrs, Names, StateAttrs, Traits, Way};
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
    /// `None` if the stack can grow without end.
    pub max_depth: Option<usize>,
    pub is_on_heap: bool,
    pub is_nested: bool,
    pub pushes: bool,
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
    /// Whether it has a `pop` without a value.
    pub pops: bool,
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
    /// The first edge by which a timer enters it.
    pub timed_into_by: Option<usize>,
    pub timer: Option<Timer>,
}

pub struct Clock {
    pub ty: Type,
    /// What one call of its hook adds.
    pub step: TokenStream,
}

pub struct Timer {
    pub span: Span,
    /// The edge of its `after`, and whether the state outlasts that step.
    pub after: Option<(usize, bool)>,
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
}

pub struct Hook {
    pub name: Ident,
    pub role: Role,
    /// Whether it takes `&mut self`.
    pub mutates: bool,
    /// Its own parameters, then the context if it gets that.
    pub params: Vec<Param>,
    pub is_on_manager: bool,
    /// The number in the library's `Cause`, for the steps that it answers with.
    pub cause: TokenStream,
    /// Whether time passes with it, and whether each state decides just before it.
    pub is_clock: bool,
    pub asks_first: bool,
    /// The states that it reaches `while_paused`.
    pub while_paused: Vec<usize>,
    /// A query's default, and the answer for each state whose variant, or a parent's, has one.
    pub default: Option<TokenStream>,
    pub answers: Vec<(usize, TokenStream)>,
    /// For each state, whether the hook goes on beneath its layer. Empty if it never does.
    pub beneath: Vec<Reach>,
    /// For each state, what a render or broadcast finds beneath it, if that is always the same.
    pub footings: Vec<Option<Footing>>,
    /// The states that let an update or event `through`.
    pub opened_by: Vec<usize>,
    /// Whether a layer between two others can stop it, so that its start must be searched for.
    pub stops_midway: bool,
}

pub struct Footing {
    /// All that lie under the layer, bottom first. None is there twice.
    pub states: Vec<usize>,
    /// How many of them, from the bottom, the hook does not reach.
    pub hidden: usize,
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
