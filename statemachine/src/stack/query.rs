//! Looking at the stack from outside.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::{Below, Stack, level, lowest_reached};
use crate::slot::Slots;
use crate::{Machine, State};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        (0..self.depth()).map(|index| self.state(index))
    }

    pub fn visible(
        &self,
        is_transparent: impl Fn(&M) -> bool,
    ) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.states().skip(self.reached_beneath(is_transparent).start)
    }

    /// The states under the top layer that a hook reaches. The range ends where that layer starts.
    #[inline]
    pub fn reached_beneath(&self, lets_through: impl Fn(&M) -> bool) -> Range<usize> {
        let end = self.covered();
        if self.is_open(&lets_through) {
            lowest_reached(self.below.slots(), end, lets_through)..end
        } else {
            end..end
        }
    }

    /// The indices of the top state's parents.
    #[inline]
    pub fn top_parents(&self) -> Range<usize> {
        self.covered()..self.below.count()
    }

    /// Whether a hook gets through the top layer.
    #[inline]
    pub fn is_open(&self, lets_through: impl Fn(&M) -> bool) -> bool {
        let (mut index, end) = (self.covered(), self.depth());
        while index < end && !lets_through(self.state(index)) {
            index += 1;
        }
        index < end
    }

    /// The state that answers a query, and its parents: the leaf of the highest layer that does not
    /// let the query through, or else that of the bottom one.
    #[inline]
    pub fn answering(&self, lets_through: impl Fn(&M) -> bool) -> Option<(&M, &Slots<M>)> {
        let (mut leaf, mut index) = (self.top.state()?, self.below.count());
        loop {
            let start = index - level::<M>(leaf.id());
            if start == 0 || !lets_through(leaf) {
                return Some((leaf, &self.below.slots()[start..index]));
            }
            (leaf, index) = (self.state(start - 1), start - 1);
        }
    }

    #[inline]
    pub fn is_active<S: State<M>>(&self) -> bool {
        (self.covered()..self.depth()).any(|index| self.state(index).id() == S::ID)
    }

    #[inline]
    pub fn find<S: State<M>>(&self) -> Option<&S> {
        S::from_enum_ref(self.state(self.topmost(S::ID)?))
    }

    #[inline]
    pub fn find_mut<S: State<M>>(&mut self) -> Option<&mut S> {
        let index = self.topmost(S::ID)?;
        S::from_enum_mut(self.split_mut(index).0)
    }

    #[inline]
    pub(super) fn topmost(&self, id: M::Id) -> Option<usize> {
        self.states().rposition(|state| state.id() == id)
    }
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
        self.depth().hash(hasher);
        self.states().for_each(|state| state.hash(hasher));
    }
}
