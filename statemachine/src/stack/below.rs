//! Storage for the states under the top one. Each kind drops its states top first.

use crate::driver::Slots;

#[doc(hidden)]
pub trait Below<M> {
    const EMPTY: Self;

    /// The states, bottom first. Every slot is `Some`.
    fn slots(&self) -> &Slots<M>;
    fn slots_mut(&mut self) -> &mut Slots<M>;
    fn push(&mut self, state: M);
    fn pop(&mut self) -> Option<M>;
}

/// No storage, for a machine that never has more than one state.
#[derive(Clone, Copy)]
pub struct Flat;

impl<M> Below<M> for Flat {
    const EMPTY: Self = Self;

    #[inline(always)]
    fn slots(&self) -> &Slots<M> {
        &[]
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut Slots<M> {
        &mut []
    }

    fn push(&mut self, _: M) {
        overflow()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<M> {
        None
    }
}

/// Room for `N` states: one less than the greatest depth that the graph allows.
#[derive(Clone)]
pub struct Inline<M, const N: usize> {
    slots: [Option<M>; N],
    /// The macro's limit on states keeps this from overflowing.
    len: u16,
}

impl<M, const N: usize> Below<M> for Inline<M, N> {
    const EMPTY: Self = Self {
        slots: [const { None }; N],
        len: 0,
    };

    #[inline(always)]
    fn slots(&self) -> &Slots<M> {
        &self.slots[..self.len as usize]
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut Slots<M> {
        &mut self.slots[..self.len as usize]
    }

    #[inline]
    fn push(&mut self, state: M) {
        if self.len as usize >= N {
            overflow();
        }
        self.slots[self.len as usize] = Some(state);
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<M> {
        self.len = self.len.checked_sub(1)?;
        self.slots[self.len as usize].take()
    }
}

impl<M, const N: usize> Drop for Inline<M, N> {
    fn drop(&mut self) {
        drop_top_first(self.slots_mut());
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
    fn slots(&self) -> &Slots<M> {
        &self.0
    }

    #[inline]
    fn slots_mut(&mut self) -> &mut Slots<M> {
        &mut self.0
    }

    fn push(&mut self, state: M) {
        self.0.push(Some(state));
    }

    fn pop(&mut self) -> Option<M> {
        self.0.pop()?
    }
}

#[cfg(feature = "alloc")]
impl<M> Drop for Growing<M> {
    fn drop(&mut self) {
        drop_top_first(&mut self.0);
    }
}

fn drop_top_first<M>(slots: &mut Slots<M>) {
    for slot in slots.iter_mut().rev() {
        *slot = None;
    }
}

#[cold]
fn overflow() -> ! {
    panic!(
        "state stack overflow: a step went deeper than the machine's graph allows; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
