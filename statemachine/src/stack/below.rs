//! Storage for the states under the top one. Each kind drops its states top first.

use crate::driver::Slots;

#[doc(hidden)]
pub trait Below<M> {
    const EMPTY: Self;

    fn count(&self) -> usize;

    /// The states, bottom first, and then any empty slots. Cutting those off would cost a debug
    /// build more than all the rest of a call.
    fn slots(&self) -> &Slots<M>;
    fn slots_mut(&mut self) -> &mut Slots<M>;

    // These take the index, though `count` implies it, since a caller often knows it at compile
    // time.

    /// Puts `state` in the lowest empty slot.
    fn push(&mut self, index: usize, state: M);

    /// Drops the highest state where it lies.
    fn drop_last(&mut self, index: usize);

    #[inline]
    fn pop(&mut self) -> Option<M> {
        let index = self.count().checked_sub(1)?;
        let state = self.slots_mut()[index].take();
        self.drop_last(index);
        state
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

    fn push(&mut self, _: usize, _: M) {
        overflow()
    }

    fn drop_last(&mut self, _: usize) {}
}

/// Room for `N` states: one less than the greatest depth that the graph allows.
#[derive(Clone)]
pub struct Inline<M, const N: usize> {
    slots: [Option<M>; N],
    /// The macro's limits on states and levels keep this from overflowing.
    count: u16,
}

impl<M, const N: usize> Below<M> for Inline<M, N> {
    const EMPTY: Self = Self { slots: [const { None }; N], count: 0 };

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

    #[inline]
    fn push(&mut self, index: usize, state: M) {
        if index >= N {
            overflow();
        }
        self.slots[index] = Some(state);
        self.count = index as u16 + 1;
    }

    #[inline]
    fn drop_last(&mut self, index: usize) {
        self.count = index as u16;
        self.slots[index] = None;
    }
}

impl<M, const N: usize> Drop for Inline<M, N> {
    fn drop(&mut self) {
        drop_top_first(self);
    }
}

/// Storage on the heap, for an `unbounded` machine.
#[cfg(feature = "alloc")]
#[derive(Clone)]
pub struct Growing<M>(alloc::vec::Vec<Option<M>>);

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

    fn push(&mut self, _: usize, state: M) {
        self.0.push(Some(state));
    }

    fn drop_last(&mut self, index: usize) {
        self.0.truncate(index);
    }
}

#[cfg(feature = "alloc")]
impl<M> Drop for Growing<M> {
    fn drop(&mut self) {
        drop_top_first(self);
    }
}

fn drop_top_first<M>(below: &mut impl Below<M>) {
    for index in (0..below.count()).rev() {
        below.drop_last(index);
    }
}

#[cold]
fn overflow() -> ! {
    panic!(
        "state stack overflow: a step went deeper than the machine's graph allows; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
