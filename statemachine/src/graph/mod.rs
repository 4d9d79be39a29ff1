//! A machine's states and edges as data, and diagrams of them.

mod arrows;
mod dot;
mod mermaid;
#[doc(hidden)]
pub mod table;
mod trigger;

use core::fmt::Display;

pub use trigger::{Trigger, TriggerKind};

use crate::Step;

/// A machine's states and declared edges. Each manager has one, as the constant `GRAPH`.
///
/// ```
/// # use statemachine::machine;
/// #[machine]
/// enum Screen {
///     #[state(initial, push(Paused))]
///     Playing,
///     #[state(pop)]
///     Paused,
/// }
/// # impl ScreenHooks for Playing {}
/// # impl ScreenHooks for Paused {}
///
/// let graph = ScreenMachine::GRAPH;
/// assert_eq!(graph.max_depth(), Some(2));
/// assert_eq!(graph.states()[1].name(), "Paused");
/// assert_eq!(graph.edges()[0].to(), Some(ScreenId::Paused as usize));
/// println!("{}", graph.mermaid());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graph {
    name: &'static str,
    states: &'static [Node],
    edges: &'static [Edge],
    max_depth: Option<usize>,
}

impl Graph {
    /// The enum's name.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The states, in the order of declaration. Other methods name a state by its index here,
    /// which is also its id `as usize`.
    #[must_use]
    #[inline(always)]
    pub const fn states(&self) -> &'static [Node] {
        self.states
    }

    /// The declared edges, state by state, and then those of `any(..)`.
    #[must_use]
    pub const fn edges(&self) -> &'static [Edge] {
        self.edges
    }

    /// The most states that the stack can hold at once, parents included. `None` if a cycle of an
    /// `unbounded` machine can grow it without end.
    #[must_use]
    pub const fn max_depth(&self) -> Option<usize> {
        self.max_depth
    }

    /// A Mermaid state diagram, as GitHub draws from a `mermaid` code block.
    ///
    /// Every arrow but a plain `goto` is labelled with its step and payload. A `pop` is drawn to
    /// each state that it can uncover, and a parent as a box around its children.
    #[must_use]
    pub fn mermaid(&self) -> impl Display + use<> {
        mermaid::Mermaid(*self)
    }

    /// The same diagram as [`mermaid`](Self::mermaid), in Graphviz's DOT language. Each kind of
    /// step also has its own style of line.
    #[must_use]
    pub fn dot(&self) -> impl Display + use<> {
        dot::Dot(*self)
    }

    /// The index of the edge of `from`, or of `any(..)`, for this step. A `pop` is one without a
    /// value.
    #[inline]
    pub(crate) fn find_edge(
        &self,
        from: Option<usize>,
        step: Step,
        to: Option<usize>,
    ) -> Option<usize> {
        let first = match from {
            Some(state) => self.states[state].first_edge,
            None => self.edges.partition_point(|edge| edge.from.is_some()),
        };
        let mut own = self.edges[first..].iter().take_while(|edge| edge.from == from);
        let is_it = |edge: &Edge| {
            (edge.step, edge.to) == (step, to) && (step != Step::Pop || edge.payload.is_none())
        };
        Some(first + own.position(is_it)?)
    }

    /// Whether `state` has no children, and every `goto` that it can take leads to a sibling that
    /// has none either.
    pub(crate) const fn goes_only_beside(&self, state: usize) -> bool {
        let (family, mut edges) = (self.states[state].family, self.edges);
        while let [edge, rest @ ..] = edges {
            let is_its = if let Some(from) = edge.from { from == state } else { true };
            if let (true, Step::Goto, Some(to)) = (is_its, edge.step, edge.to) {
                if self.states[to].family != family {
                    return false;
                }
            }
            edges = rest;
        }
        family != Node::NO_FAMILY
    }

    /// The children of `parent`, or the outermost states, with their indices.
    fn children(&self, parent: Option<usize>) -> impl Iterator<Item = (usize, &'static Node)> {
        let states = self.states.iter().enumerate();
        states.filter(move |(_, state)| state.parent() == parent)
    }
}

/// A state in a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    name: &'static str,
    initial: bool,
    can_be_bottom: bool,
    ancestors: &'static [usize],
    children: &'static [usize],
    /// A bit for each state that can stand in a layer that this one's push leads to.
    covered_by: &'static [u8],
    /// One number for all the states without children that have the same parent.
    family: usize,
    first_edge: usize,
    overlay: Option<usize>,
}

impl Node {
    /// The variant's name, without any `r#`.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the machine can start here.
    #[must_use]
    pub const fn is_initial(&self) -> bool {
        self.initial
    }

    /// The state that lists this one among its `children`.
    #[must_use]
    #[inline]
    pub const fn parent(&self) -> Option<usize> {
        self.ancestors.last().copied()
    }

    /// The states that this one lists as its `children`. The first is entered along with it.
    #[must_use]
    pub const fn children(&self) -> &'static [usize] {
        self.children
    }

    /// If it belongs to an overlay: the state that `any(push(..))` opens that with.
    #[must_use]
    #[inline]
    pub const fn overlay(&self) -> Option<usize> {
        self.overlay
    }

    #[inline(always)]
    pub(crate) const fn first_child(&self) -> Option<usize> {
        match self.children {
            [first, ..] => Some(*first),
            [] => None,
        }
    }

    /// Outermost first.
    #[inline(always)]
    pub(crate) const fn ancestors(&self) -> &'static [usize] {
        self.ancestors
    }

    pub(crate) const NO_FAMILY: usize = usize::MAX;

    #[inline(always)]
    pub(crate) const fn family(&self) -> usize {
        self.family
    }

    pub(crate) const fn can_be_bottom(&self) -> bool {
        self.can_be_bottom
    }

    pub(crate) fn is_covered_by(&self, state: usize) -> bool {
        self.covered_by.get(state / 8).is_some_and(|bits| bits >> (state % 8) & 1 == 1)
    }
}

/// A declared edge in a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    step: Step,
    from: Option<usize>,
    to: Option<usize>,
    payload: Option<&'static str>,
    trigger: Option<Trigger>,
}

impl Edge {
    /// The kind of step that takes this edge.
    #[must_use]
    pub const fn step(&self) -> Step {
        self.step
    }

    /// The state that declares the edge. `None` for an edge of `any(..)`.
    #[must_use]
    pub const fn from(&self) -> Option<usize> {
        self.from
    }

    /// The target. `None` for `pop` and `quit`.
    #[must_use]
    pub const fn to(&self) -> Option<usize> {
        self.to
    }

    /// The type, as written, that `goto_with`, `pop_with` or `quit_with` carries along this edge.
    #[must_use]
    pub const fn payload(&self) -> Option<&'static str> {
        self.payload
    }

    /// Why the machine takes this edge by itself. `None` if only a hook's code or `apply` does.
    #[must_use]
    pub const fn trigger(&self) -> Option<Trigger> {
        self.trigger
    }

    /// The duration, as written, of the `after(..)` that takes this edge.
    #[must_use]
    pub const fn duration(&self) -> Option<&'static str> {
        if let Some(trigger) = self.trigger { trigger.duration } else { None }
    }
}
