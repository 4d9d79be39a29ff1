//! The steps of every machine in the program, for tools such as the inspector.
//!
//! A game that wants its own steps has `on_change`. A tool cannot ask for a change to each enum, so
//! it listens here. Until one does, a step costs one load of a flag. This module needs the cargo
//! feature `observe`, and `std`.
//!
//! Each step has a number, and names the one that its manager took before. A manager's [`Trail`]
//! has that of its latest, and so leads back through exactly the steps that it has lived through.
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

mod trail;

use core::any::TypeId;
use core::fmt::{self, Debug};
use core::iter;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use std::boxed::Box;
use std::sync::OnceLock;

pub use trail::{TimerCheck, Trail};

use crate::slot::Slot;
use crate::stack::{Below, Stack};
use crate::{Change, Graph, Machine, StateId};

/// A tool that hears of steps, on the thread that takes them, just before `on_change` does.
pub trait Listener: Sync {
    /// Some machine has taken a step.
    fn step(&self, report: &Report<'_>);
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

/// A step of some machine. States are named by their indices in the [`graph`](Self::graph).
pub struct Report<'a> {
    graph: &'static Graph,
    id_type: TypeId,
    number: u64,
    previous: u64,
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

    /// Tells this step from all others in the program. It is greater than
    /// [`previous`](Self::previous).
    #[must_use]
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of the step that this manager, or the one it was cloned from, took before. It is
    /// 0 after a load, at a start, and if nobody listened then.
    #[must_use]
    #[inline]
    pub fn previous(&self) -> u64 {
        self.previous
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
            .field("number", &self.number)
            .field("previous", &self.previous)
            .field("change", &self.change)
            .finish_non_exhaustive()
    }
}

/// Listeners are only ever added, so a step walks them with no lock.
struct Link {
    listener: &'static dyn Listener,
    next: OnceLock<&'static Link>,
}

static FIRST: OnceLock<&'static Link> = OnceLock::new();
static LISTENING: AtomicBool = AtomicBool::new(false);

/// A machine has 4,096 states at most.
#[inline(always)]
fn index(state: impl StateId) -> u16 {
    state.index() as u16
}

/// Whether anyone listens.
#[inline(always)]
pub(crate) fn is_on() -> bool {
    LISTENING.load(Relaxed)
}

#[cold]
pub(crate) fn step<M: Machine, B: Below<M>>(stack: &mut Stack<M, B>, change: Change<M::Id>) {
    let Change { step, from, to, by, edge, cause, triggered } = change;
    let (from, to, by) = (from.map(index), to.map(index), by.map(index));
    let previous = stack.trail.latest_step();
    stack.trail.advance();
    let stack = &*stack;
    let report = Report {
        graph: const { &M::Id::GRAPH },
        id_type: TypeId::of::<M::Id>(),
        number: stack.trail.latest_step(),
        previous,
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
    let mut next = &FIRST;
    while let Some(link) = next.get() {
        link.listener.step(&report);
        next = &link.next;
    }
}
