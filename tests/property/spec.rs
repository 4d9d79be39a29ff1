//! A machine's graph as the model knows it. It owes nothing to the manager's `GRAPH`.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use statemachine::Step;

use crate::trace::{Hook, Label, Name};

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

    pub fn step(self) -> Step {
        match self {
            Self::Goto(_) | Self::GotoInto(_) | Self::GotoWith(_) => Step::Goto,
            Self::Push(_) => Step::Push,
            Self::Pop | Self::PopWith(_) => Step::Pop,
            Self::Reset(_) => Step::Reset,
            Self::Quit => Step::Quit,
        }
    }

    pub fn target(self) -> Option<Name> {
        match self {
            Self::Goto(target)
            | Self::GotoInto(target)
            | Self::GotoWith(target)
            | Self::Push(target)
            | Self::Reset(target) => Some(target),
            Self::Pop | Self::PopWith(_) | Self::Quit => None,
        }
    }

    fn target_of(self, step: Step) -> Option<Name> {
        self.target().filter(|_| self.step() == step)
    }
}

/// What the hook `update` adds to a state's time.
#[derive(Clone, Copy)]
pub enum Clock {
    Parameter,
    Calls,
}

/// An expression in a state's attribute.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Fixed(u32),
    /// `script.patience`, from the context.
    Patience,
    /// `digit()` of the state itself, or of a lending parent.
    DigitOf(Name),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Transparent,
    TransparentIfEven,
    Through(Hook),
    WhilePaused(Hook),
    Lend,
    Timed,
    After(Number, Edge),
    /// The variant answers the query `pose` with its parameter and this number, added up.
    Pose(Number),
    /// The state has a hook for `pose`.
    OwnPose,
    /// The state has a hook for `decide`.
    Decides,
    /// The state declares an edge that it would also get from `any(..)`.
    Repeats(Edge),
}

pub struct StateSpec {
    pub name: Name,
    pub has_data: bool,
    pub parent: Option<Name>,
    pub flags: &'static [Flag],
    pub edges: &'static [Edge],
}

impl StateSpec {
    pub fn is_timed(&self) -> bool {
        self.flags.contains(&Flag::Timed) || self.timer().is_some()
    }

    pub fn timer(&self) -> Option<(Number, Edge)> {
        self.flags.iter().find_map(|flag| match *flag {
            Flag::After(duration, edge) => Some((duration, edge)),
            _ => None,
        })
    }

    pub fn pose(&self) -> Option<Number> {
        self.flags.iter().find_map(|flag| match *flag {
            Flag::Pose(number) => Some(number),
            _ => None,
        })
    }
}

#[derive(Default)]
pub struct Spec {
    pub has_output: bool,
    pub clock: Option<Clock>,
    pub initial: &'static [Name],
    pub any: &'static [Edge],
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
        let edges = self.states.iter().flat_map(|state| state.edges).chain(self.any);
        let resets = edges.filter_map(|edge| edge.target_of(Step::Reset));
        self.bottom_layers = self.layers_from(resets.chain(self.initial.iter().copied()).collect());
        for state in self.states {
            let pushes = state.edges.iter().filter_map(|edge| edge.target_of(Step::Push));
            let layers = self.layers_from(pushes.collect());
            self.pushed_layers.insert(state.name, layers);
        }
        for target in self.any.iter().filter_map(|edge| edge.target_of(Step::Push)) {
            let layers = self.layers_from(vec![target]);
            self.overlays.insert(target, layers);
        }
        self
    }

    pub fn decides(&self) -> bool {
        self.states.iter().any(|state| state.flags.contains(&Flag::Decides))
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
        Label::new(name, if self.state(name).has_data { mark } else { 0 })
    }

    /// The ancestors of a state, outermost first, and then the state.
    pub fn path(&self, name: Name) -> Vec<Name> {
        let mut path: Vec<_> = successors(Some(name), |name| self.state(name).parent).collect();
        path.reverse();
        path
    }

    /// The layer that stands once `target` is entered, outermost first.
    fn layer_of(&self, target: Name) -> Vec<Name> {
        let first_child = |parent: &Name| {
            let mut states = self.states.iter();
            Some(states.find(|state| state.parent == Some(parent))?.name)
        };
        let mut layer = self.path(target);
        layer.extend(successors(first_child(&target), first_child));
        layer
    }

    /// The same layer, in which all states but `target` are built by `Default`.
    pub fn built_around(&self, target: Label) -> Vec<Label> {
        let build = |name| if name == target.name { target } else { Label::new(name, 0) };
        self.layer_of(target.name).into_iter().map(build).collect()
    }

    /// Whether a state gets this edge from `any(..)`.
    pub fn is_in_any(&self, name: Name, edge: Edge) -> bool {
        let is_same = |any: &Edge| (any.step(), any.target()) == (edge.step(), edge.target());
        self.any.iter().any(|any| is_same(any) && self.shares(name, *any))
    }

    /// Whether a state has this edge, which is one of `any(..)`.
    pub fn shares(&self, name: Name, edge: Edge) -> bool {
        match edge {
            Edge::Goto(target) | Edge::Reset(target) => !self.path(name).contains(&target),
            _ => true,
        }
    }

    pub fn is_overlay(&self, name: Name) -> bool {
        self.overlays.values().flatten().any(|innermost| self.path(innermost).contains(&name))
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

    /// The layers that entering `targets` leads to, by any number of gotos.
    fn layers_from(&self, mut targets: Vec<Name>) -> Layers {
        let mut layers = Layers::new();
        while let Some(target) = targets.pop() {
            let layer = self.layer_of(target);
            if layers.insert(layer[layer.len() - 1]) {
                for name in layer {
                    let shared = self.any.iter().filter(|&&edge| self.shares(name, edge));
                    let edges = self.state(name).edges.iter().chain(shared);
                    targets.extend(edges.filter_map(|edge| edge.target_of(Step::Goto)));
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
                layers = self.layers_above(&stack[..=index]);
                layer.clear();
            }
        }
        (!layer.is_empty()).then(|| stack.len() - 1)
    }
}
