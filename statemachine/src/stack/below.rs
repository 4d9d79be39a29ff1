//! Storage for the states under the top one. Each kind drops its states top first.

use core::convert::Infallible;
use core::mem;

use super::Slot;
use crate::driver::Slots;

#[doc(hidden)]
pub trait Below<M> {
    /// What the top slot holds after a panic, where this has no room for a mark.
    type Torn: Copy + Send + Sync + 'static;

    const TORN: Option<Self::Torn> = None;
    const EMPTY: Self;
    const ROOM: usize;

    fn count(&self) -> usize;

    /// The states, bottom first, and then any empty slots. Cutting those off would cost a debug
    /// build more than all the rest of a call.
    fn slots(&self) -> &Slots<M>;
    fn slots_mut(&mut self) -> &mut Slots<M>;

    /// Makes `count` one more than `index`, and gives the slot there, which is vacant. These take
    /// the index, though `count` implies it, since a caller often knows it at compile time.
    fn grow(&mut self, index: usize) -> &mut Slot<M>;

    /// Swaps the slot at `index` with `top`.
    fn exchange(&mut self, index: usize, top: &mut Slot<M, Self::Torn>);

    /// Takes out the highest state, which is at `index`.
    fn take_last(&mut self, index: usize) -> Slot<M, Self::Torn>;

    /// Drops it where it lies.
    fn drop_last(&mut self, index: usize);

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
    type Torn = ();

    const TORN: Option<()> = Some(());
    const EMPTY: Self = Self;
    const ROOM: usize = 0;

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

    fn exchange(&mut self, _: usize, _: &mut Slot<M, ()>) {}

    fn take_last(&mut self, _: usize) -> Slot<M, ()> {
        Slot::Vacant
    }

    fn drop_last(&mut self, _: usize) {}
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
    type Torn = Infallible;

    const EMPTY: Self = Self { slots: [const { Slot::Vacant }; N], count: 0 };
    const ROOM: usize = N;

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
    fn exchange(&mut self, index: usize, top: &mut Slot<M>) {
        mem::swap(&mut self.slots[index], top);
    }

    #[inline(always)]
    fn take_last(&mut self, index: usize) -> Slot<M> {
        self.count = index as u16;
        mem::replace(&mut self.slots[index], Slot::Vacant)
    }

    #[inline]
    fn drop_last(&mut self, index: usize) {
        self.count = index as u16;
        self.slots[index] = Slot::Vacant;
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
    type Torn = Infallible;

    const EMPTY: Self = Self(alloc::vec::Vec::new());
    const ROOM: usize = usize::MAX;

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

    fn exchange(&mut self, index: usize, top: &mut Slot<M>) {
        mem::swap(&mut self.0[index], top);
    }

    fn take_last(&mut self, index: usize) -> Slot<M> {
        self.0.remove(index)
    }

    fn drop_last(&mut self, index: usize) {
        self.0.truncate(index);
    }
}

#[cfg(feature = "alloc")]
impl<M> Drop for Growing<M> {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cold]
pub(super) fn overflow() -> ! {
    panic!(
        "state stack overflow: a step went deeper than the machine's graph allows; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
