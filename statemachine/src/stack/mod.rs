//! The stack inside every manager.
//!
//! An *index* counts states from the bottom. A *layer* is a run of states on the stack: one
//! without children, on top of its parents.
//!
//! Code that runs on every frame, or on a common step, is written for debug builds too. There a
//! call costs about as much as a hook, so it uses `while` and `match` where iterators would call.

mod apply;
mod below;
mod chain;
mod covered;
mod decisions;
mod layer;
mod lifecycle;
mod query;
mod rebuild;
mod report;
mod round;
mod seat;
#[cfg(feature = "serde")]
mod serde;
mod step;

use core::mem::ManuallyDrop;
use core::ops::Range;

pub use below::{Below, Flat, Growing, Inline};
pub use chain::Chain;
pub use decisions::Visits;
pub use rebuild::InvalidStack;
pub use round::Round;
pub use seat::Seat;

use crate::__private::off_the_graph;
use crate::graph::Node;
use crate::slot::{Slot, Slots};
use crate::{Machine, StateId, Trail};

/// The top state has a slot of its own, so that a call finds it without reading the depth. It
/// comes before the others so that it is dropped first.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Stack<M, B> {
    pub trail: Trail,
    pub top: Slot<M>,
    pub below: B,
}

/// Stands guard over a step, and is forgotten at its end. So only a panic drops it.
struct Unfinished<'a, M, B: Below<M>>(&'a mut Stack<M, B>);

impl<M, B: Below<M>> Unfinished<'_, M, B> {
    #[inline(always)]
    fn finish(self) {
        let _forgotten = ManuallyDrop::new(self);
    }
}

impl<M, B: Below<M>> Drop for Unfinished<'_, M, B> {
    #[inline]
    fn drop(&mut self) {
        self.0.tear();
    }
}

impl<M, B: Below<M>> Stack<M, B> {
    /// Drops every state, and marks the machine as ended by a panic.
    #[inline]
    pub fn tear(&mut self) {
        self.top = Slot::Torn;
        self.below.clear();
    }

    pub fn is_torn(&self) -> bool {
        matches!(self.top, Slot::Torn)
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    pub const STOPPED: Self = Self { top: Slot::Vacant, below: B::EMPTY, trail: Trail::NEW };

    #[inline]
    pub fn depth(&self) -> usize {
        self.below.count() + matches!(self.top, Slot::Full(_)) as usize
    }

    #[inline]
    pub fn id(&self) -> Option<M::Id> {
        self.top.state().map(M::id)
    }

    /// How many states lie under the top layer.
    #[inline]
    fn covered(&self) -> usize {
        if let Slot::Full(top) = &self.top { self.below.count() - level::<M>(top.id()) } else { 0 }
    }

    #[inline(always)]
    pub fn state(&self, index: usize) -> &M {
        if index < self.below.count() {
            let Slot::Full(state) = &self.below.slots()[index] else { off_the_graph() };
            return state;
        }
        let Slot::Full(top) = &self.top else { off_the_graph() };
        top
    }

    /// The state at `index`, and its parents if the machine has any that lend.
    #[inline(always)]
    pub fn split_mut(&mut self, index: usize) -> (&mut M, &mut Slots<M>) {
        if index < self.below.count() {
            return split_mut(self.below.slots_mut(), index);
        }
        let Slot::Full(top) = &mut self.top else { off_the_graph() };
        let parents = lenders(top, &mut self.below);
        (top, parents)
    }

    #[inline]
    fn node(&self, index: usize) -> &'static Node {
        node(self.state(index).id())
    }

    /// The state of `layer` whose push can lead to a layer with `covering` in it.
    fn pusher(&self, mut layer: Range<usize>, covering: M::Id) -> Option<usize> {
        layer.find(|&index| self.node(index).is_covered_by(covering.index()))
    }

    /// Moves the top state, if there is one, down to `index`.
    #[inline(always)]
    fn vacate(&mut self, index: usize) {
        if let Slot::Full(_) = self.top {
            self.top.move_to(self.below.grow(index));
        }
    }

    /// Moves the highest state below, which is at `index`, into the top slot.
    #[inline(always)]
    fn uncover(&mut self, index: usize) {
        self.below.slots_mut()[index].move_to(&mut self.top);
        self.below.shrink(index);
    }

    /// Moves the highest state into the top slot, unless it is there.
    fn fill_top(&mut self) {
        if self.top.state().is_none() {
            self.uncover(self.below.count() - 1);
        }
    }

    fn put(&mut self, state: M) {
        self.vacate(self.below.count());
        state.unwrap_into(&mut self.top);
    }
}

/// Whether `state` is `outer`, or one of its descendants.
#[inline]
fn is_within<Id: StateId>(state: Id, outer: Id) -> bool {
    state == outer
        || node(state).ancestors().get(node(outer).ancestors().len()) == Some(&outer.index())
}

#[inline(always)]
fn node<Id: StateId>(id: Id) -> &'static Node {
    &Id::GRAPH.states()[id.index()]
}

/// How many parents `state` has.
#[inline(always)]
fn level<M: Machine>(state: M::Id) -> usize {
    if M::NESTED { node(state).ancestors().len() } else { 0 }
}

/// The state in `slots` at `index`, and its parents.
#[inline(always)]
pub fn split<M: Machine>(slots: &Slots<M>, index: usize) -> (&M, &Slots<M>) {
    let Slot::Full(state) = &slots[index] else { off_the_graph() };
    (state, &slots[index - level::<M>(state.id())..index])
}

/// [`split`], for hooks that take `&mut self`. It gives parents only if some parent lends.
#[inline(always)]
pub fn split_mut<M: Machine>(slots: &mut Slots<M>, index: usize) -> (&mut M, &mut Slots<M>) {
    if M::LENDS {
        if let (under, [Slot::Full(state), ..]) = slots.split_at_mut(index) {
            let parents = &mut under[index - level::<M>(state.id())..];
            return (state, parents);
        }
    } else if let Slot::Full(state) = &mut slots[index] {
        return (state, &mut []);
    }
    off_the_graph()
}

/// The parents of the top state, if the machine has any that lend.
#[inline(always)]
fn lenders<'a, M: Machine>(top: &M, below: &'a mut impl Below<M>) -> &'a mut Slots<M> {
    if !M::LENDS {
        return &mut [];
    }
    let count = below.count();
    &mut below.slots_mut()[count - level::<M>(top.id())..count]
}

/// The index of the lowest state that a hook reaches, given that it gets to those under `end`.
#[inline(always)]
pub fn lowest_reached<M: Machine>(
    slots: &Slots<M>,
    end: usize,
    lets_through: impl Fn(&M) -> bool,
) -> usize {
    let mut index = end;
    let mut layer_is_open = false;
    // Nothing lies under the bottom state, so it is not asked.
    while index > 1 {
        index -= 1;
        let Slot::Full(state) = &slots[index] else { off_the_graph() };
        layer_is_open = layer_is_open || lets_through(state);
        if !M::NESTED || level::<M>(state.id()) == 0 {
            if !layer_is_open {
                return index;
            }
            layer_is_open = false;
        }
    }
    0
}
