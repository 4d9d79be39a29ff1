//! The stack inside every manager.
//!
//! An *index* counts states from the bottom. A *layer* is a run of states on the stack: one
//! without children, on top of its parents.
//!
//! Code that runs on every frame, or on a common step, is written for debug builds too. There a
//! call costs about as much as a hook, so it uses `while` and `match` where iterators would call.

mod below;
mod goto;
mod lifecycle;
mod query;
mod rebuild;
#[cfg(feature = "serde")]
mod serde;
mod step;

use core::ops::Range;

#[cfg(feature = "alloc")]
pub use below::Growing;
pub use below::{Below, Flat, Inline};
pub use rebuild::InvalidStack;

use crate::__private::off_the_graph;
use crate::driver::Slots;
use crate::graph::Node;
use crate::{Machine, StateId};

/// The top state has a slot of its own, so that a call finds it without reading the depth. It
/// comes first so that it is dropped first. In the middle of a step the slot may be *vacant*, with
/// every state that remains below it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Stack<M, B> {
    pub top: Option<M>,
    pub below: B,
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    pub const STOPPED: Self = Self { top: None, below: B::EMPTY };

    #[inline]
    pub fn depth(&self) -> usize {
        self.below.count() + self.top.is_some() as usize
    }

    #[inline]
    pub fn id(&self) -> Option<M::Id> {
        self.top.as_ref().map(M::id)
    }

    #[inline(always)]
    pub fn state(&self, index: usize) -> &M {
        let is_below = index < self.below.count();
        match if is_below { &self.below.slots()[index] } else { &self.top } {
            Some(state) => state,
            None => off_the_graph(),
        }
    }

    /// The state at `index`, and its parents if the machine has any that lend.
    #[inline(always)]
    pub fn split_mut(&mut self, index: usize) -> (&mut M, &mut Slots<M>) {
        if index < self.below.count() {
            return split_mut(self.below.slots_mut(), index);
        }
        let Some(top) = &mut self.top else { off_the_graph() };
        let parents = lenders_of_top(top, &mut self.below);
        (top, parents)
    }

    #[inline]
    fn node(&self, index: usize) -> &'static Node {
        node(self.state(index).id())
    }

    /// The layer that the state at `index` is part of.
    #[inline]
    fn layer(&self, index: usize) -> Range<usize> {
        if !M::NESTED {
            return index..index + 1;
        }
        let mut innermost = index;
        while self.node(innermost).first_child().is_some() {
            innermost += 1;
        }
        index - self.node(index).ancestors().len()..innermost + 1
    }

    /// The innermost state of that layer.
    fn innermost(&self, index: usize) -> M::Id {
        self.state(self.layer(index).end - 1).id()
    }

    /// The state of `layer` whose push can lead to a layer with `covering` in it.
    fn pusher(&self, mut layer: Range<usize>, covering: M::Id) -> Option<usize> {
        layer.find(|&index| self.node(index).is_covered_by(covering.index()))
    }

    /// Moves the top state down, if there is one.
    #[inline]
    fn vacate(&mut self) {
        if let Some(covered) = self.top.take() {
            self.below.push(self.below.count(), covered);
        }
    }

    fn put(&mut self, state: M) {
        self.vacate();
        self.top = Some(state);
    }

    /// Takes the highest state off, and leaves the top slot vacant.
    #[inline]
    fn remove(&mut self) -> M {
        match self.top.take().or_else(|| self.below.pop()) {
            Some(state) => state,
            None => off_the_graph(),
        }
    }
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

/// The state in `slots` at `index`, and its parents if the machine has any that lend.
#[inline(always)]
pub fn split<M: Machine>(slots: &Slots<M>, index: usize) -> (&M, &Slots<M>) {
    match &slots[index] {
        Some(state) if M::LENDS => (state, &slots[index - level::<M>(state.id())..index]),
        Some(state) => (state, &[]),
        None => off_the_graph(),
    }
}

/// [`split`], for hooks that take `&mut self`.
#[inline(always)]
pub fn split_mut<M: Machine>(slots: &mut Slots<M>, index: usize) -> (&mut M, &mut Slots<M>) {
    if M::LENDS {
        if let (under, [Some(state), ..]) = slots.split_at_mut(index) {
            let parents = &mut under[index - level::<M>(state.id())..];
            return (state, parents);
        }
    } else if let Some(state) = &mut slots[index] {
        return (state, &mut []);
    }
    off_the_graph()
}

#[inline(always)]
fn lenders_of_top<'a, M: Machine>(top: &M, below: &'a mut impl Below<M>) -> &'a mut Slots<M> {
    if M::LENDS {
        let count = below.count();
        &mut below.slots_mut()[count - level::<M>(top.id())..count]
    } else {
        &mut []
    }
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
        let Some(state) = &slots[index] else { off_the_graph() };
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
