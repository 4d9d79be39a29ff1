//! Telling `on_change`, and any tool that listens, what a step was.

use super::{Below, Stack};
use crate::driver::Driver;
use crate::graph::NO_EDGE;
#[cfg(feature = "observe")]
use crate::observe;
use crate::reply::Origin;
use crate::{Change, Machine, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Reports a step along an edge. Inlined, it builds the `Change` only if someone listens.
    #[inline(always)]
    pub(super) fn report<E>(
        &mut self,
        Origin { by, cause, triggered }: Origin<M::Id>,
        step: Step,
        edge: u32,
        from: M::Id,
        to: Option<M::Id>,
        hooks: &mut impl Driver<M, E>,
    ) {
        let edge = if edge == NO_EDGE { None } else { Some(edge as usize) };
        let change =
            Change { step, from: Some(from), to, by, edge, cause: cause.name::<M>(), triggered };
        self.announce(change, hooks);
    }

    /// Reports a `start`, `reenter` or `stop`, which take no edge.
    #[inline]
    pub(super) fn report_call<E>(
        &mut self,
        step: Step,
        from: Option<M::Id>,
        cause: &'static str,
        hooks: &mut impl Driver<M, E>,
    ) {
        if M::REPORTED {
            self.announce(Change::without_edge(step, from, self.id(), cause), hooks);
        }
    }

    /// If `M::REPORTED`, every step passes here, with the stack whole.
    #[inline(always)]
    fn announce<E>(&mut self, change: Change<M::Id>, hooks: &mut impl Driver<M, E>) {
        #[cfg(feature = "tracing")]
        crate::trace::step(change);
        #[cfg(feature = "observe")]
        if observe::is_on() {
            observe::step(self, change);
        }
        hooks.changed(change);
    }
}
