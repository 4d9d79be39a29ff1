//! A machine's graph as the model knows it. It owes nothing to the manager's `GRAPH`.

mod edge;
mod state;
mod trigger;

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use statemachine::Step;

pub use self::edge::Edge;
pub use self::state::{Flag, Place, StateSpec};
pub use self::trigger::{Condition, DEFAULT, List, Number, Test, Trigger};
use crate::trace::{Label, Name};

/// What the hook `update` adds to a state's time.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Parameter,
    Calls,
}

#[derive(Default)]
pub struct Spec {
    pub has_output: bool,
    pub clock: Option<Clock>,
    pub initial: &'static [Name],
    pub any: StateSpec,
    /// A parent's first child comes before its other children.
    pub states: &'static [StateSpec],
    pub bottom_layers: Layers,
    /// The layers that each state's pushes lead to.
    pub pushed_layers: BTreeMap<Name, Layers>,
    /// The layers that each target of `any(push(..))` leads to.
    pub overlays: BTreeMap<Name, Layers>,
}

/// A set of layers, each named by its innermost state.
pub type Layers = BTreeSet<Name>;

impl Spec {
    /// Works out the sets of layers from the other fields.
    pub fn with_layers(mut self) -> Self {
        for target in self.any.edges.iter().filter_map(|edge| edge.target_of(Step::Push)) {
            let layers = self.layers_from(vec![target], &[]);
            self.overlays.insert(target, layers);
        }
        let edges = self.states.iter().flat_map(|state| state.edges).chain(self.any.edges);
        let resets = edges.filter_map(|edge| edge.target_of(Step::Reset));
        let starts = resets.chain(self.initial.iter().copied()).collect();
        self.bottom_layers = self.layers_from(starts, self.any.edges);
        for state in self.states {
            let pushes = state.edges.iter().filter_map(|edge| edge.target_of(Step::Push));
            let layers = self.layers_from(pushes.collect(), &[]);
            self.pushed_layers.insert(state.name, layers);
        }
        self
    }

    pub fn decides(&self) -> bool {
        let decides = |state: &StateSpec| {
            state.flags.contains(&Flag::Decides) || state.list(List::When).next().is_some()
        };
        self.states.iter().chain([&self.any]).any(decides)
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
        Label::new(name, if self.state(name).has_data() { mark } else { 0 })
    }

    /// The ancestors of a state, outermost first, and then the state.
    pub fn path(&self, name: Name) -> Vec<Name> {
        let mut path: Vec<_> = successors(Some(name), |name| self.state(name).parent).collect();
        path.reverse();
        path
    }

    /// Whether `name` is `outer` or one of its descendants.
    pub fn is_within(&self, name: Name, outer: Name) -> bool {
        self.path(name).contains(&outer)
    }

    pub fn is_descendant(&self, name: Name, outer: Name) -> bool {
        name != outer && self.is_within(name, outer)
    }

    pub fn children(&self, parent: Name) -> impl Iterator<Item = Name> {
        self.states.iter().filter(move |state| state.parent == Some(parent)).map(|state| state.name)
    }

    /// The innermost states that entering `target` can end at.
    fn leaves(&self, target: Name) -> Vec<Name> {
        let choices = if self.state(target).history().is_some() { usize::MAX } else { 1 };
        let children = self.children(target).take(choices);
        let leaves: Vec<_> = children.flat_map(|child| self.leaves(child)).collect();
        if leaves.is_empty() { vec![target] } else { leaves }
    }

    /// The layer that `starting_at` makes: `target`, with default parents and first children.
    pub fn built_around(&self, target: Label) -> Vec<Label> {
        let build = |name| if name == target.name { target } else { Label::new(name, 0) };
        self.path(self.leaves(target.name)[0]).into_iter().map(build).collect()
    }

    /// Whether a state gets this edge from `any(..)`.
    pub fn is_in_any(&self, name: Name, edge: Edge) -> bool {
        self.any.edges.iter().any(|&any| any.is_like(edge) && self.shares(name, any))
    }

    /// Whether a state has this edge, which is one of `any(..)`.
    pub fn shares(&self, name: Name, edge: Edge) -> bool {
        match edge {
            Edge::Goto(target) => !self.is_within(name, target) && !self.is_overlay(name),
            Edge::Reset(target) => !self.is_within(name, target),
            _ => true,
        }
    }

    pub fn is_overlay(&self, name: Name) -> bool {
        self.overlays.values().flatten().any(|innermost| self.is_within(innermost, name))
    }

    /// Whether the overlay that begins with `target` is on the stack, whichever its state by now.
    pub fn holds_overlay(&self, stack: &[Label], target: Name) -> bool {
        stack.iter().any(|state| self.overlays[target].contains(state.name))
    }

    /// The layers that can come next on a stack of whole layers.
    pub fn layers_above(&self, stack: &[Label]) -> Layers {
        let Some(top) = stack.last() else {
            return self.bottom_layers.clone();
        };
        let pushed = self.path(top.name).into_iter().map(|name| &self.pushed_layers[name]);
        let absent = self.overlays.iter().filter(|(target, _)| !self.holds_overlay(stack, target));
        pushed.chain(absent.map(|(_, layers)| layers)).flatten().copied().collect()
    }

    /// The layers that entering `targets` leads to by gotos, the states' own or `shared` ones.
    fn layers_from(&self, mut targets: Vec<Name>, shared: &[Edge]) -> Layers {
        let mut layers = Layers::new();
        while let Some(target) = targets.pop() {
            let new_leaves = self.leaves(target).into_iter().filter(|leaf| layers.insert(leaf));
            for name in new_leaves.flat_map(|leaf| self.path(leaf)) {
                let shared = shared.iter().filter(|&&edge| self.shares(name, edge));
                let edges = self.state(name).edges.iter().chain(shared);
                targets.extend(edges.filter_map(|edge| edge.target_of(Step::Goto)));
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
                layers = self.layers_above(&stack[..=index]);
                layer.clear();
            }
        }
        (!layer.is_empty()).then(|| stack.len() - 1)
    }
}
