//! The steps of every machine in the program, for tools such as the inspector.
//!
//! A game that wants its own steps has `on_change`. A tool cannot ask for a change to each enum, so
//! it listens here. Until one does, a step costs one load of a flag. This module needs the cargo
//! feature `observe`, and `std`.
//!
//! ```
//! use statemachine::observe::{self, Listener, Report};
//!
//! struct Print;
//!
//! impl Listener for Print {
//!     fn step(&self, report: &Report<'_>) {
//!         println!("{}: {}", report.graph().name(), report.change().step);
//!     }
//! }
//!
//! observe::listen(&Print);
//! ```

use core::any::TypeId;
use core::fmt::{self, Debug};
use core::iter;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicUsize};
use std::boxed::Box;
use std::sync::OnceLock;

use crate::stack::{Below, Slot, Stack};
use crate::{Change, Graph, Machine, StateId, Time};

/// A tool that hears of steps, on the thread that takes them, just before `on_change` does.
pub trait Listener: Sync {
    /// Some machine has taken a step.
    fn step(&self, report: &Report<'_>);

    /// A machine that was named to [`follow_timers`] has checked an `after`.
    fn timer(&self, _timer: &Timer) {}
}

/// Tells `listener` of every step from now until the program ends, after any earlier listeners.
pub fn listen(listener: &'static dyn Listener) {
    let link = Box::leak(Box::new(Link { listener, next: OnceLock::new() }));
    let mut end = &FIRST;
    while end.set(link).is_err() {
        end = end.get().map_or(end, |taken| &taken.next);
    }
    LISTENING.store(true, Relaxed);
}

/// Asks for the timers of the managers at these addresses, in place of those asked for before.
///
/// Timers are checked on every frame, so nobody hears of a whole crowd's. A listener may still hear
/// of a few that were not asked for.
pub fn follow_timers(addresses: impl IntoIterator<Item = usize>) {
    FOLLOWED.store(addresses.into_iter().fold(0, |bits, address| bits | bit_of(address)), Relaxed);
}

/// A step of some machine. States are named by their indices in the [`graph`](Self::graph).
pub struct Report<'a> {
    graph: &'static Graph,
    id_type: TypeId,
    address: usize,
    change: Change<u16>,
    copy_stack: &'a dyn Fn(&mut [u16]) -> usize,
}

impl Report<'_> {
    /// The machine's states and edges.
    #[must_use]
    #[inline]
    pub fn graph(&self) -> &'static Graph {
        self.graph
    }

    /// The type of the machine's ids, which tells apart two machines of one name.
    #[must_use]
    #[inline]
    pub fn id_type(&self) -> TypeId {
        self.id_type
    }

    /// Where the manager lies in memory, which tells it from others of its type until it moves.
    /// One that `start` is making is about to move.
    #[must_use]
    #[inline]
    pub fn address(&self) -> usize {
        self.address
    }

    /// The step.
    #[must_use]
    #[inline]
    pub fn change(&self) -> Change<u16> {
        self.change
    }

    /// Gives the depth of the stack that the step has left, and copies as many of its states as fit
    /// to the end of `states`, so that the top one comes last.
    #[inline]
    pub fn copy_stack(&self, states: &mut [u16]) -> usize {
        (self.copy_stack)(states)
    }
}

impl Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("machine", &self.graph.name())
            .field("address", &self.address)
            .field("change", &self.change)
            .finish_non_exhaustive()
    }
}

/// A check of a state's `after`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timer {
    /// As in [`Report::id_type`].
    pub id_type: TypeId,
    /// As in [`Report::address`].
    pub address: usize,
    /// The state's index in its graph.
    pub state: u16,
    /// The part of the duration that has passed, if the clock's type can tell.
    pub progress: Option<f32>,
}

/// Listeners are only ever added, so a step walks them with no lock.
struct Link {
    listener: &'static dyn Listener,
    next: OnceLock<&'static Link>,
}

static FIRST: OnceLock<&'static Link> = OnceLock::new();
static LISTENING: AtomicBool = AtomicBool::new(false);
/// The [`bit_of`] each address whose timers are followed.
static FOLLOWED: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
fn each_listener(tell: impl Fn(&dyn Listener)) {
    let mut next = &FIRST;
    while let Some(link) = next.get() {
        tell(link.listener);
        next = &link.next;
    }
}

/// Fibonacci hashing, since the addresses in an array of managers share their low bits.
#[inline(always)]
fn bit_of(address: usize) -> usize {
    1 << ((address as u32).wrapping_mul(0x9e37_79b9) >> (u32::BITS - usize::BITS.ilog2()))
}

/// A machine has 4,096 states at most.
#[inline(always)]
fn index(state: impl StateId) -> u16 {
    state.index() as u16
}

/// Whether a step should be passed to [`step`].
#[inline(always)]
pub(crate) fn is_on() -> bool {
    cfg!(feature = "tracing") || LISTENING.load(Relaxed)
}

#[inline]
pub(crate) fn step<M: Machine, B: Below<M>>(stack: &mut Stack<M, B>, change: Change<M::Id>) {
    let (stack, Change { step, from, to, by, edge, cause, triggered }) = (&*stack, change);
    let (from, to, by) = (from.map(index), to.map(index), by.map(index));
    let report = Report {
        graph: const { &M::Id::GRAPH },
        id_type: TypeId::of::<M::Id>(),
        address: address_of(stack),
        change: Change { step, from, to, by, edge, cause, triggered },
        copy_stack: &move |states| {
            let (Slot::Full(top), [room @ .., last]) = (&stack.top, states) else {
                return stack.depth();
            };
            *last = index(top.id());
            let below = &stack.below.slots()[..stack.below.count()];
            for (state, slot) in iter::zip(room.iter_mut().rev(), below.iter().rev()) {
                *state = slot.state().map_or(0, |it| index(it.id()));
            }
            below.len() + 1
        },
    };
    #[cfg(feature = "tracing")]
    trace(&report);
    each_listener(|listener| listener.step(&report));
}

#[inline(always)]
fn address_of<T>(stack: &T) -> usize {
    core::ptr::from_ref(stack).addr()
}

/// What a manager carries for tools.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Trail;

impl Trail {
    pub const NEW: Self = Self;

    /// Hears of each check of an `after`.
    #[inline(always)]
    pub(crate) fn timer<Id: StateId, T: Time>(&mut self, state: Id, elapsed: T, duration: T) {
        #[cold]
        fn tell<T: Time, Id: StateId>(address: usize, state: Id, elapsed: T, duration: T) {
            let (state, progress) = (index(state), elapsed.fraction_of(duration));
            let timer = Timer { id_type: TypeId::of::<Id>(), address, state, progress };
            each_listener(|listener| listener.timer(&timer));
        }

        let address = address_of(self);
        if FOLLOWED.load(Relaxed) & bit_of(address) != 0 {
            tell(address, state, elapsed, duration);
        }
    }
}

#[cfg(feature = "tracing")]
fn trace(report: &Report<'_>) {
    let Change { step, from, to, by, edge, cause, .. } = report.change;
    let name = |state: Option<u16>| state.map(|it| report.graph.states()[usize::from(it)].name());
    tracing::debug!(
        target: "statemachine",
        machine = report.graph.name(),
        %step,
        from = name(from),
        to = name(to),
        by = name(by),
        edge,
        cause,
    );
}
