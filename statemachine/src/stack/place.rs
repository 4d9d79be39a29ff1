//! Where on the stack an edge is taken, and how much of that is known at compile time.
//!
//! Each step is written once, for any [`Place`]. An instance for a narrower one loses the branches
//! that cannot happen there, in a debug build too.

use core::marker::PhantomData;

use super::{Below, Stack, level, node};
use crate::action::{Cause, Origin};
use crate::graph::Node;
use crate::{Machine, State, StateId};

pub trait Place<M: Machine>: Copy {
    /// Whether the layer that takes the edge is on top, and not paused.
    const RUNNING: bool = true;

    /// Whether `leaf` is a constant.
    const KNOWN: bool = false;

    fn origin(self) -> Origin<M::Id>;

    /// The innermost state of its layer.
    fn leaf(self) -> M::Id;

    #[inline(always)]
    fn start(self, below: &impl Below<M>) -> usize {
        if M::PUSHES { below.count() - level::<M>(self.leaf()) } else { 0 }
    }

    /// Whether no `goto` from here enters, exits or resumes a parent.
    const STAYS_BESIDE: bool = !M::NESTED;

    /// Whether that to `target` does not.
    #[inline(always)]
    fn is_beside(self, target: M::Id) -> bool {
        let family = node(self.origin().by).family();
        Self::RUNNING && family != Node::NO_FAMILY && family == node(target).family()
    }

    fn standing(self) -> Standing {
        Standing::Running
    }
}

/// In the running layer of `Leaf`, by its state `By`. Such an instance has one caller, so the
/// optimizer inlines it, sees both ends of the step, and leaves what one would write by hand.
pub type Known<Leaf, By, const CAUSE: u16> = PhantomData<(Leaf, By, Because<CAUSE>)>;

pub struct Because<const CAUSE: u16>;

impl<M: Machine, Leaf: State<M>, By: State<M>, const CAUSE: u16> Place<M>
    for Known<Leaf, By, CAUSE>
{
    const KNOWN: bool = true;
    const STAYS_BESIDE: bool = !M::NESTED || M::Id::GRAPH.goes_only_beside(By::INDEX);

    #[inline(always)]
    fn origin(self) -> Origin<M::Id> {
        Origin { by: By::ID, cause: Cause(CAUSE) }
    }

    #[inline(always)]
    fn leaf(self) -> M::Id {
        Leaf::ID
    }

    #[inline(always)]
    fn is_beside(self, target: M::Id) -> bool {
        let family = const { M::Id::GRAPH.states()[By::INDEX].family() };
        Leaf::INDEX == By::INDEX && family == node(target).family()
    }
}

/// In the running layer: with this state on top.
impl<M: Machine> Place<M> for (Origin<M::Id>, M::Id) {
    #[inline(always)]
    fn origin(self) -> Origin<M::Id> {
        self.0
    }

    #[inline(always)]
    fn leaf(self) -> M::Id {
        self.1
    }
}

/// In any layer, whose indices are `start..end`.
#[derive(Clone, Copy)]
pub struct Layer<Id> {
    pub origin: Origin<Id>,
    pub leaf: Id,
    pub start: usize,
    pub end: usize,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Running,
    /// Any layers above it have exited.
    Paused,
    /// The layers above it stay, and have been set aside. So nothing resumes.
    Covered,
}

impl<M: Machine> Place<M> for Layer<M::Id> {
    const RUNNING: bool = false;

    fn origin(self) -> Origin<M::Id> {
        self.origin
    }

    fn leaf(self) -> M::Id {
        self.leaf
    }

    fn start(self, _: &impl Below<M>) -> usize {
        self.start
    }

    fn standing(self) -> Standing {
        self.standing
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// The layer of the state at `index`. A step fills in its origin.
    pub(super) fn layer(&self, index: usize) -> Layer<M::Id> {
        let mut last = index;
        while M::NESTED && self.node(last).first_child().is_some() {
            last += 1;
        }
        let (leaf, end) = (self.state(last).id(), last + 1);
        let origin = Origin { by: leaf, cause: Cause::APPLY };
        let standing = if end < self.depth() { Standing::Paused } else { Standing::Running };
        Layer { origin, leaf, start: last - level::<M>(leaf), end, standing }
    }

    /// The place of a state of the running layer.
    #[inline(always)]
    pub fn running(&self, origin: Origin<M::Id>) -> (Origin<M::Id>, M::Id) {
        (origin, if M::NESTED { self.id().unwrap_or(origin.by) } else { origin.by })
    }
}
