//! A machine's graph as the model knows it. It owes nothing to the manager's `GRAPH`.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use crate::trace::{Label, Name};

/// An edge, told apart by the constructor of `Next` that takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Goto(Name),
    GotoInto(Name),
    GotoWith(Name),
    Push(Name),
    Pop,
    PopWith(Name),
    Reset(Name),
    Quit,
}

impl Edge {
    pub fn clears(self) -> bool {
        matches!(self, Self::Reset(_) | Self::Quit)
    }

    fn push_target(self) -> Option<Name> {
        match self {
            Self::Push(target) => Some(target),
            _ => None,
        }
    }

    fn reset_target(self) -> Option<Name> {
        match self {
            Self::Reset(target) => Some(target),
            _ => None,
        }
    }

    fn goto_target(self) -> Option<Name> {
        match self {
            Self::Goto(target) | Self::GotoInto(target) | Self::GotoWith(target) => Some(target),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Transparent,
    TransparentIfEven,
    ThroughUpdate,
    ThroughEvent,
    Lend,
}

pub struct StateSpec {
    pub name: Name,
    pub has_data: bool,
    pub parent: Option<Name>,
    pub flags: &'static [Flag],
    pub edges: &'static [Edge],
}

pub struct Spec {
    pub initial: &'static [Name],
    pub any: &'static [Edge],
    /// A parent's first child comes before its other children.
    pub states: &'static [StateSpec],
    pub bottom_layers: Layers,
    /// The layers that each state's pushes lead to.
    pub pushed_layers: BTreeMap<Name, Layers>,
}

/// A set of layers, each named by its innermost state.
pub type Layers = BTreeSet<Name>;

impl Spec {
    pub fn new(
        initial: &'static [Name],
        any: &'static [Edge],
        states: &'static [StateSpec],
    ) -> Self {
        let mut spec = Self {
            initial,
            any,
            states,
            bottom_layers: Layers::new(),
            pushed_layers: BTreeMap::new(),
        };
        let edges = states.iter().flat_map(|state| state.edges).chain(any);
        let resets = edges.filter_map(|edge| edge.reset_target());
        spec.bottom_layers = spec.layers_from(resets.chain(initial.iter().copied()).collect());
        for state in states {
            let pushes = state.edges.iter().filter_map(|edge| edge.push_target());
            let layers = spec.layers_from(pushes.collect());
            spec.pushed_layers.insert(state.name, layers);
        }
        spec
    }

    pub fn state(&self, name: Name) -> &'static StateSpec {
        let found = self.states.iter().find(|state| state.name == name);
        found.expect("the table lists every state")
    }

    pub fn has(&self, name: Name, flag: Flag) -> bool {
        self.state(name).flags.contains(&flag)
    }

    /// The label of a state that was built with `mark`.
    pub fn label(&self, name: Name, mark: u32) -> Label {
        let mark = if self.state(name).has_data { mark } else { 0 };
        Label { name, mark }
    }

    /// The ancestors of a state, outermost first, and then the state.
    pub fn path(&self, name: Name) -> Vec<Name> {
        let mut path: Vec<_> = successors(Some(name), |name| self.state(name).parent).collect();
        path.reverse();
        path
    }

    /// The layer that stands once `target` is entered, outermost first.
    pub fn layer_of(&self, target: Name) -> Vec<Name> {
        let first_child = |parent: &Name| {
            let mut states = self.states.iter();
            Some(states.find(|state| state.parent == Some(parent))?.name)
        };
        let mut layer = self.path(target);
        layer.extend(successors(first_child(&target), first_child));
        layer
    }

    /// Whether a state has an edge of `any(..)`.
    pub fn shares(&self, name: Name, edge: Edge) -> bool {
        match edge {
            Edge::Goto(target) | Edge::Reset(target) => !self.path(name).contains(&target),
            _ => true,
        }
    }

    /// The layers that can stand on the one whose innermost state is `name`.
    pub fn layers_above(&self, name: Name) -> Layers {
        let path = self.path(name).into_iter();
        path.flat_map(|name| &self.pushed_layers[name]).copied().collect()
    }

    /// The layers that entering `targets` leads to, by any number of gotos.
    fn layers_from(&self, mut targets: Vec<Name>) -> Layers {
        let mut layers = Layers::new();
        while let Some(target) = targets.pop() {
            let layer = self.layer_of(target);
            if layers.insert(layer[layer.len() - 1]) {
                for name in layer {
                    let shared = self.any.iter().filter(|&&edge| self.shares(name, edge));
                    let edges = self.state(name).edges.iter().chain(shared);
                    targets.extend(edges.filter_map(|edge| edge.goto_target()));
                }
            }
        }
        layers
    }

    /// The index of the first state that cannot stand where it does.
    pub fn first_misplaced(&self, stack: &[Label]) -> Option<usize> {
        let mut layers = self.bottom_layers.clone();
        let mut layer = Vec::new();
        for (index, state) in stack.iter().enumerate() {
            layer.push(state.name);
            let begins = |innermost: &Name| self.path(innermost).starts_with(&layer);
            if !layers.iter().any(begins) {
                return Some(index);
            }
            if layers.contains(state.name) {
                layers = self.layers_above(state.name);
                layer.clear();
            }
        }
        (!layer.is_empty()).then(|| stack.len() - 1)
    }
}
