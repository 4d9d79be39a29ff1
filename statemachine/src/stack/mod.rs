//! The stack inside every manager.
//!
//! An *index* counts states from the bottom. A *layer* is a run of states on the stack: one
//! without children, on top of its parents.

mod below;
mod goto;
mod lifecycle;
mod rebuild;
#[cfg(feature = "serde")]
mod serde;
mod step;

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::mem;
use core::ops::Range;

#[cfg(feature = "alloc")]
pub use below::Growing;
pub use below::{Below, Flat, Inline};
pub use rebuild::InvalidStack;

use crate::__private::off_the_graph;
use crate::driver::Slots;
use crate::graph::Node;
use crate::{Machine, State, StateId};

/// The top state has a slot of its own, so that a call finds it without reading the depth.
/// It comes first so that it is dropped first.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Stack<M, B> {
    pub top: Option<M>,
    pub below: B,
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    pub const STOPPED: Self = Self {
        top: None,
        below: B::EMPTY,
    };

    #[inline]
    pub fn depth(&self) -> usize {
        self.below.slots().len() + usize::from(self.top.is_some())
    }

    #[inline]
    pub fn id(&self) -> Option<M::Id> {
        self.top.as_ref().map(M::id)
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        (0..self.depth()).map(|index| self.state(index))
    }

    pub fn visible(
        &self,
        is_transparent: impl Fn(&M) -> bool,
    ) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.states()
            .skip(self.reached_beneath(is_transparent).start)
    }

    /// The states under the top layer that a hook reaches. The range ends where that layer starts.
    #[inline]
    pub fn reached_beneath(&self, lets_through: impl Fn(&M) -> bool) -> Range<usize> {
        let Range {
            start: end,
            end: depth,
        } = self.top_layer();
        let mut layer = end..depth;
        while layer.start > 0 && layer.clone().any(|index| lets_through(self.state(index))) {
            layer = self.layer(layer.start - 1);
        }
        layer.start..end
    }

    #[inline]
    pub fn is_active<S: State<M>>(&self) -> bool {
        self.top_layer()
            .any(|index| self.state(index).id() == S::ID)
    }

    #[inline]
    pub fn find<S: State<M>>(&self) -> Option<&S> {
        self.states().rev().find_map(S::from_enum_ref)
    }

    #[inline]
    pub fn find_mut<S: State<M>>(&mut self) -> Option<&mut S> {
        let index = self.topmost(S::ID)?;
        S::from_enum_mut(self.split_mut(index).0)
    }

    #[inline]
    fn topmost(&self, id: M::Id) -> Option<usize> {
        self.states().rposition(|state| state.id() == id)
    }

    #[inline]
    fn state(&self, index: usize) -> &M {
        match self.below.slots().get(index).unwrap_or(&self.top) {
            Some(state) => state,
            None => off_the_graph(),
        }
    }

    /// The state at `index`, and those under it.
    #[inline]
    pub fn split(&self, index: usize) -> (&M, &Slots<M>) {
        (self.state(index), &self.below.slots()[..index])
    }

    #[inline]
    pub fn split_mut(&mut self, index: usize) -> (&mut M, &mut Slots<M>) {
        let (under, rest) = self.below.slots_mut().split_at_mut(index);
        match rest.first_mut().unwrap_or(&mut self.top) {
            Some(state) => (state, under),
            None => off_the_graph(),
        }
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

    #[inline]
    fn top_layer(&self) -> Range<usize> {
        self.depth()
            .checked_sub(1)
            .map_or(0..0, |top| self.layer(top))
    }

    /// The state of `layer` whose push can lead to a layer with `covering` in it.
    fn pusher(&self, mut layer: Range<usize>, covering: M::Id) -> Option<usize> {
        layer.find(|&index| self.node(index).is_covered_by(covering.index()))
    }

    #[inline]
    fn put(&mut self, state: M) {
        if let Some(covered) = self.top.take() {
            self.below.push(covered);
        }
        self.top = Some(state);
    }

    #[inline]
    fn remove(&mut self) -> M {
        match mem::replace(&mut self.top, self.below.pop()) {
            Some(state) => state,
            None => off_the_graph(),
        }
    }
}

#[inline]
fn node<Id: StateId>(id: Id) -> &'static Node {
    &Id::GRAPH.states()[id.index()]
}

impl<M: Machine + Debug, B: Below<M>> Debug for Stack<M, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.states()).finish()
    }
}

impl<M: Machine + PartialEq, B: Below<M>> PartialEq for Stack<M, B> {
    fn eq(&self, other: &Self) -> bool {
        self.states().eq(other.states())
    }
}

impl<M: Machine + Eq, B: Below<M>> Eq for Stack<M, B> {}

impl<M: Machine + Hash, B: Below<M>> Hash for Stack<M, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.below.slots(), &self.top).hash(hasher);
    }
}
