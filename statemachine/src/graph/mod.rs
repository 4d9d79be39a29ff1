//! A machine's states and edges as data, and diagrams of them.

mod arrows;
mod dot;
mod label;
mod mermaid;
mod set;
#[doc(hidden)]
pub mod table;
mod trigger;

use core::fmt::Display;

pub use trigger::{Trigger, TriggerKind};

use crate::{Machine, StateId, Step};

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
    /// The edges that a hook's step can name: see [`own_edge`](Self::own_edge).
    sorted: &'static [u8],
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

    /// The declared edges, state by state, and then those of `any(..)`. Each state's plain edges come
    /// before those of its triggers.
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
    /// Every arrow but a plain `goto` is labelled with its step, payload and trigger. A `pop` is
    /// drawn to each state that it can uncover, and a parent as a box around its children.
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

    /// The index of the edge of `from`, or of `any(..)`, that a hook takes with this step. That is
    /// the plain one, or else the first trigger's. A `pop` here is one without a value.
    ///
    /// `sorted` holds the index of each such edge in four bytes, in the order of [`table::key`].
    pub(crate) const fn own_edge(
        &self,
        from: Option<usize>,
        step: Step,
        to: Option<usize>,
    ) -> Option<u32> {
        let (wanted, bytes) = (table::key(from, step, to), self.sorted);
        let (mut low, mut high) = (0, bytes.len() / 4);
        while low < high {
            let middle = low + (high - low) / 2;
            let at = 4 * middle;
            let index =
                u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
            let edge = &self.edges[index as usize];
            match table::key(edge.from, edge.step, edge.to) {
                key if key < wanted => low = middle + 1,
                key if key > wanted => high = middle,
                _ => return Some(index),
            }
        }
        None
    }
}

/// What a step carries where a `Can..` trait was implemented by hand, or nobody can hear of it.
pub(crate) const NO_EDGE: u32 = u32::MAX;

/// The edge that a hook of `from`, or else `AnyState`, takes with this step.
pub(crate) const fn edge_for<M: Machine>(
    from: Option<usize>,
    step: Step,
    to: Option<usize>,
) -> u32 {
    if !M::REPORTED {
        return NO_EDGE;
    }
    let graph = M::Id::GRAPH;
    match (graph.own_edge(from, step, to), graph.own_edge(None, step, to)) {
        (Some(edge), _) | (None, Some(edge)) => edge,
        (None, None) => NO_EDGE,
    }
}

/// A state in a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    name: &'static str,
    initial: bool,
    can_be_bottom: bool,
    /// Whether it has any field that the user has declared, other than a timer's.
    has_fields: bool,
    has_history: bool,
    ancestors: &'static [usize],
    children: &'static [usize],
    /// A bit for each state that can stand in a layer that this one's push leads to.
    covered_by: &'static [u8],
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

    /// Whether it declares `history(..)`, and so can begin in any of its children.
    #[must_use]
    pub const fn has_history(&self) -> bool {
        self.has_history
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

    #[inline]
    pub(crate) const fn has_fields(&self) -> bool {
        self.has_fields
    }

    pub(crate) const fn can_be_bottom(&self) -> bool {
        self.can_be_bottom
    }

    pub(crate) fn is_covered_by(&self, state: usize) -> bool {
        set::has_bit(self.covered_by, state)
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
