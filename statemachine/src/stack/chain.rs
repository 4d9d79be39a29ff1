//! What follows a step in the same call: `on_change`, `receive`, `resume`, and then decisions.

use core::fmt::{self, Display};
use core::mem;
use core::ops::Range;

use super::{Below, Round, Stack, Unfinished};
use crate::__private::off_the_graph;
use crate::action::Action;
use crate::driver::Driver;
use crate::reply::Reply;
use crate::{Machine, QuitsWith, StateId, Status};

/// How many steps decisions may take in a row. Those that take so many would never settle.
const MOST_DECISIONS: usize = 64;

/// The steps that one answer leads to.
#[doc(hidden)]
pub struct Chain<Id> {
    /// If the edge in the reply has been taken in place: the leaf of the layer that took it.
    pub stepped_from: Option<Id>,
    /// The states that the update in progress has yet to reach.
    pub round: Round,
    /// A state of the layer whose turn it is. `None` stands for the top layer.
    pub(super) covered: Option<usize>,
    /// That layer was uncovered by a `pop`, and its `receive` has answered with an edge.
    pub(super) has_not_resumed: bool,
    must_ask: bool,
    pub(super) has_changed: bool,
    decisions: usize,
    /// Where each decision has led, which only a debug build keeps.
    visited: Option<[Id; MOST_DECISIONS]>,
}

impl<Id: StateId> Chain<Id> {
    /// For an answer of the top layer, or of `any(..)`.
    #[inline(always)]
    pub fn new(stepped_from: Option<Id>) -> Self {
        Self {
            stepped_from,
            round: Round::OVER,
            covered: None,
            has_not_resumed: false,
            must_ask: false,
            has_changed: false,
            decisions: 0,
            visited: None,
        }
    }

    /// For an answer of the state at `index`, or else of `any(..)`, in the course of `round`.
    #[inline]
    pub fn during(round: Round, index: Option<usize>) -> Self {
        Self { round, covered: index, ..Self::new(None) }
    }

    /// For the manager's `decide`, which begins by asking.
    #[inline]
    pub fn asking() -> Self {
        Self { must_ask: true, ..Self::new(None) }
    }

    /// Whether the layer that the steps have led to can take its own in place.
    #[inline(always)]
    pub fn is_on_top(&self) -> bool {
        self.covered.is_none()
    }

    /// Counts a step by a decision, which has led to `state`.
    #[inline]
    fn count_decision(&mut self, state: Id) {
        if cfg!(debug_assertions) && self.decisions < MOST_DECISIONS {
            self.visited.get_or_insert([state; MOST_DECISIONS])[self.decisions] = state;
        }
        self.decisions += 1;
    }

    /// Whether the decisions may go on.
    #[inline(always)]
    fn may_ask(&self) -> bool {
        if let (MOST_DECISIONS.., Some(visited)) = (self.decisions, &self.visited) {
            never_settles(visited);
        }
        self.decisions < MOST_DECISIONS
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Completes the step for the edge in `reply`, and any that `receive` answers it with.
    ///
    /// Gives the status of the call, or else `None` if the layer that this has led to must be asked
    /// to decide. The caller then asks it, and calls this again.
    #[inline(always)]
    pub fn proceed<T, E>(
        &mut self,
        chain: &mut Chain<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Option<Status<T>>, E>
    where
        M: QuitsWith<T>,
    {
        while let Some((origin, kind)) = reply.step() {
            let from = match chain.stepped_from {
                Some(leaf) => leaf,
                None => self.step_anywhere(chain, reply, hooks),
            };
            (chain.stepped_from, chain.must_ask, chain.has_changed) = (None, true, true);
            if M::REPORTED {
                self.report(origin, kind, from, self.leaf_reached(chain), hooks);
            }
            if let Reply::Entering(..) = reply {
                reply.clear();
            } else if let Some(output) = self.finish_action(chain, origin.by, reply, hooks)? {
                return Ok(Some(Status::Quit(M::unpack(output))));
            }
            if M::DECIDES && origin.cause.is_decision() {
                chain.count_decision(self.leaf_reached(chain).unwrap_or(from));
            }
        }
        if M::DECIDES && mem::take(&mut chain.must_ask) && chain.may_ask() {
            return Ok(None);
        }
        Ok(Some(if chain.has_changed { Status::Changed } else { Status::Stayed }))
    }

    /// Does what is left of a step that carries no state. Gives the output, if it has quit.
    #[inline]
    fn finish_action<E>(
        &mut self,
        chain: &mut Chain<M::Id>,
        by: Option<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Option<M::Output>, E> {
        let value = match reply.take_action() {
            Some(Action::Quit(output)) => return Ok(Some(output)),
            Some(Action::Convert(..)) | None => return Ok(None),
            Some(Action::Pop) => None,
            Some(Action::PopWith(value)) => Some(value),
        };
        let step = Unfinished(self);
        let layer = step.0.layer_reached(chain);
        let mut received = Ok(true);
        if let (Some(value), Some(popper)) = (value, by) {
            let Some(pusher) = step.0.pusher(layer.clone(), popper) else { off_the_graph() };
            let (state, parents) = step.0.split_mut(pusher);
            received = hooks.receive(state, parents, value, reply);
        }
        // A layer that leaves at once does not wake for an instant, nor does one under an overlay.
        chain.has_not_resumed = !reply.is_none();
        if reply.is_none() && layer.end > step.0.below.count() {
            step.0.resume(layer.start, hooks);
        }
        step.finish();
        received.map(|_| None)
    }

    /// The indices of the layer that the steps of `chain` have led to. It is empty after a `quit`.
    #[inline]
    pub fn layer_reached(&self, chain: &Chain<M::Id>) -> Range<usize> {
        match chain.covered {
            Some(index) => {
                let layer = self.layer(index);
                layer.start..layer.end
            }
            None => self.covered()..self.depth(),
        }
    }

    /// The same, with its leaf alone.
    #[inline]
    pub fn leaf_index_reached(&self, chain: &Chain<M::Id>) -> Range<usize> {
        match chain.covered {
            Some(leaf) => leaf..leaf + 1,
            None => self.below.count()..self.depth(),
        }
    }

    #[inline]
    fn leaf_reached(&self, chain: &Chain<M::Id>) -> Option<M::Id> {
        match chain.covered {
            Some(leaf) => Some(self.state(leaf).id()),
            None => self.id(),
        }
    }
}

#[cold]
fn never_settles<Id: StateId>(visited: &[Id; MOST_DECISIONS]) -> ! {
    let [earlier @ .., last] = visited;
    let start = earlier.iter().rposition(|state| state == last).unwrap_or(0);
    panic!(
        "the decisions of `{}` have not settled after {MOST_DECISIONS} steps: {}; \
         make their conditions exclude each other, or have one of these states wait for an update",
        Id::GRAPH.name(),
        Route(&visited[start..]),
    )
}

struct Route<'a, Id>(&'a [Id]);

impl<Id: Display> Display for Route<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arrow = "";
        self.0.iter().try_for_each(|state| write!(f, "{}{state}", mem::replace(&mut arrow, " -> ")))
    }
}
