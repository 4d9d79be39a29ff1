//! The stack inside every manager.
//!
//! An *index* counts states from the bottom. A *layer* is a run of states on the stack: one
//! without children, on top of its parents.
//!
//! Code that runs on every frame, or on a common step, is written for debug builds too. There a
//! call costs about as much as a hook, so it uses `while` and `match` where iterators would call.

/// Calls a hook on `state`, with its `parents` if the machine lends. A function would cost a debug
/// build.
macro_rules! call {
    ($hooks:ident.$hook:ident($state:ident), $parents:expr) => {
        if M::LENDS {
            let parents = $parents;
            $hooks.lend(call!($hook), $state, parents)
        } else {
            $hooks.$hook($state)
        }
    };
    (enter) => {
        $crate::driver::Moment::Enter
    };
    (exit) => {
        $crate::driver::Moment::Exit
    };
    (pause) => {
        $crate::driver::Moment::Pause
    };
    (resume) => {
        $crate::driver::Moment::Resume
    };
}

mod below;
mod covered;
mod lifecycle;
mod place;
mod query;
mod rebuild;
mod report;
#[cfg(feature = "serde")]
mod serde;
mod slot;
mod step;
mod take;

use core::mem;
use core::ops::Range;

#[cfg(feature = "alloc")]
pub use below::Growing;
pub use below::{Below, Flat, Inline};
pub use place::Known;
pub use rebuild::InvalidStack;
pub use slot::Slot;

use crate::__private::off_the_graph;
use crate::driver::Slots;
use crate::graph::Node;
use crate::{Machine, StateId, Trail};

/// The top state has a slot of its own, so that a call finds it without reading the depth. It
/// comes first so that it is dropped first.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct RawStack<M, B, T> {
    pub trail: Trail,
    pub top: Slot<M, T>,
    pub below: B,
}

/// A manager's field spells `T` out, so that it stays covariant in the enum's lifetimes.
pub type Stack<M, B> = RawStack<M, B, <B as Below<M>>::Torn>;

impl<M, B: Below<M>> Stack<M, B> {
    /// Drops every state, and marks the machine as ended by a panic: in the top slot, or else with
    /// a vacant slot below.
    pub fn tear(&mut self) {
        self.top = B::TORN.map_or(Slot::Vacant, Slot::Torn);
        if B::TORN.is_none() {
            self.below.clear();
            self.below.grow(0);
        }
    }

    pub fn is_torn(&self) -> bool {
        let is_marked = self.below.count() > 0 && self.below.slots()[0].state().is_none();
        is_marked || matches!(self.top, Slot::Torn(_))
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    pub const STOPPED: Self = Self { top: Slot::Vacant, below: B::EMPTY, trail: Trail::NEW };

    #[inline]
    pub fn depth(&self) -> usize {
        match self.top {
            Slot::Full(_) => self.below.count() + 1,
            _ if self.is_torn() => 0,
            _ => self.below.count(),
        }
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
        let (state, parents, _) = self.turn(index);
        (state, parents)
    }

    /// The same, with the trail.
    #[inline(always)]
    pub fn turn(&mut self, index: usize) -> (&mut M, &mut Slots<M>, &mut Trail) {
        if index < self.below.count() {
            let (state, parents) = split_mut(self.below.slots_mut(), index);
            return (state, parents, &mut self.trail);
        }
        let Slot::Full(top) = &mut self.top else { off_the_graph() };
        let parents = if M::LENDS { lenders(top, &mut self.below) } else { &mut [] };
        (top, parents, &mut self.trail)
    }

    #[inline]
    fn node(&self, index: usize) -> &'static Node {
        node(self.state(index).id())
    }

    /// The state of `layer` whose push can lead to a layer with `covering` in it.
    fn pusher(&self, mut layer: Range<usize>, covering: M::Id) -> Option<usize> {
        layer.find(|&index| self.node(index).is_covered_by(covering.index()))
    }

    /// Moves the top state down to `index`, unless it lies there already.
    #[inline]
    fn vacate(&mut self, index: usize) {
        if let Slot::Full(_) = self.top {
            let slot = self.below.grow(index);
            if M::MOVES_BY_VARIANT {
                self.top.move_by_variant(slot);
            } else {
                self.below.exchange(index, &mut self.top);
            }
        }
    }

    /// Moves the highest state below, which is at `index`, into the top slot.
    #[inline]
    fn uncover(&mut self, index: usize) {
        if M::MOVES_BY_VARIANT {
            self.below.slots_mut()[index].move_by_variant(&mut self.top);
            self.below.drop_last(index);
        } else {
            self.top = self.below.take_last(index);
        }
    }

    /// In a frame of its own, since a debug build first makes the whole slot there.
    #[inline]
    fn drop_top(&mut self) {
        self.top = Slot::Vacant;
    }

    fn put(&mut self, state: M) {
        self.vacate(self.below.count());
        self.top = Slot::Full(state);
    }

    /// Takes the highest state off, and leaves the top slot vacant.
    fn remove(&mut self) -> M {
        if self.top.state().is_none() {
            self.uncover(self.below.count() - 1);
        }
        let Slot::Full(state) = mem::replace(&mut self.top, Slot::Vacant) else { off_the_graph() };
        state
    }

    /// Moves all but `left` states onto `other`, top first.
    fn transfer(&mut self, other: &mut Self, left: usize) {
        while self.depth() > left {
            other.put(self.remove());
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
    let Slot::Full(state) = &slots[index] else { off_the_graph() };
    if M::LENDS { (state, &slots[index - level::<M>(state.id())..index]) } else { (state, &[]) }
}

/// [`split`], for hooks that take `&mut self`.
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

/// The parents of the top state.
#[inline(always)]
fn lenders<'a, M: Machine>(top: &M, below: &'a mut impl Below<M>) -> &'a mut Slots<M> {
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
