//! Storage for the states under the top one. Each kind drops its states top first.

use crate::slot::{Slot, Slots};

#[doc(hidden)]
pub trait Below<M> {
    const EMPTY: Self;

    fn count(&self) -> usize;

    /// The states, bottom first, and then any empty slots. Cutting those off would cost a debug
    /// build more than all the rest of a call.
    fn slots(&self) -> &Slots<M>;
    fn slots_mut(&mut self) -> &mut Slots<M>;

    /// Makes `count` one more than `index`, and gives the slot there, which is vacant. These take
    /// the index, though `count` implies it, since a caller often knows it at compile time.
    fn grow(&mut self, index: usize) -> &mut Slot<M>;

    /// Gives up the highest slot, which is at `index`, and vacant.
    fn shrink(&mut self, index: usize);

    /// Drops the highest state, which is at `index`.
    #[inline]
    fn drop_last(&mut self, index: usize) {
        self.slots_mut()[index] = Slot::Vacant;
        self.shrink(index);
    }

    fn clear(&mut self) {
        for index in (0..self.count()).rev() {
            self.drop_last(index);
        }
    }
}

/// No storage, for a machine that never has more than one state.
#[derive(Clone, Copy)]
pub struct Flat;

impl<M> Below<M> for Flat {
    const EMPTY: Self = Self;

    #[inline(always)]
    fn count(&self) -> usize {
        0
    }

    #[inline(always)]
    fn slots(&self) -> &Slots<M> {
        &[]
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut Slots<M> {
        &mut []
    }

    fn grow(&mut self, _: usize) -> &mut Slot<M> {
        overflow()
    }

    fn shrink(&mut self, _: usize) {}
}

/// Room for `N` states: one less than the greatest depth that the graph allows.
#[derive(Clone)]
#[doc(hidden)]
pub struct Inline<M, const N: usize> {
    pub slots: [Slot<M>; N],
    /// The macro's limits on states and levels keep this from overflowing.
    count: u16,
}

impl<M, const N: usize> Below<M> for Inline<M, N> {
    const EMPTY: Self = Self { slots: [const { Slot::Vacant }; N], count: 0 };

    #[inline(always)]
    fn count(&self) -> usize {
        self.count as usize
    }

    #[inline(always)]
    fn slots(&self) -> &Slots<M> {
        &self.slots
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut Slots<M> {
        &mut self.slots
    }

    #[inline(always)]
    fn grow(&mut self, index: usize) -> &mut Slot<M> {
        if index >= N {
            overflow();
        }
        self.count = index as u16 + 1;
        &mut self.slots[index]
    }

    #[inline(always)]
    fn shrink(&mut self, index: usize) {
        self.count = index as u16;
    }
}

impl<M, const N: usize> Drop for Inline<M, N> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Storage on the heap, for an `unbounded` machine.
#[cfg(feature = "alloc")]
#[derive(Clone)]
pub struct Growing<M>(alloc::vec::Vec<Slot<M>>);

#[cfg(feature = "alloc")]
impl<M> Below<M> for Growing<M> {
    const EMPTY: Self = Self(alloc::vec::Vec::new());

    #[inline]
    fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn slots(&self) -> &Slots<M> {
        &self.0
    }

    #[inline]
    fn slots_mut(&mut self) -> &mut Slots<M> {
        &mut self.0
    }

    fn grow(&mut self, index: usize) -> &mut Slot<M> {
        self.0.push(Slot::Vacant);
        &mut self.0[index]
    }

    fn shrink(&mut self, index: usize) {
        self.0.truncate(index);
    }
}

#[cfg(feature = "alloc")]
impl<M> Drop for Growing<M> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Without `alloc`, `unbounded` is an error. This keeps it the only one.
#[cfg(not(feature = "alloc"))]
pub type Growing<M> = Inline<M, 1>;

#[cold]
fn overflow() -> ! {
    panic!(
        "state stack overflow: a step went deeper than the machine's graph allows; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
