//! Telling `on_change`, and any tool that listens, what a step was.

use super::{Below, Stack};
use crate::action::{Cause, Origin};
use crate::driver::Driver;
#[cfg(feature = "observe")]
use crate::observe;
use crate::{Change, Machine, StateId, Step};

/// An edge that was taken, as far as that is known without a search of the graph.
#[derive(Clone, Copy)]
pub(super) struct Taken<Id> {
    pub step: Step,
    pub origin: Origin<Id>,
    pub from: Id,
    pub target: Option<Id>,
    /// The index of a `pop` with a value, of which one state can have several.
    pub edge: Option<usize>,
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Reports a step that has led to the layer of `to`.
    ///
    /// This is too large for the optimizer to inline by choice. Inlined, it finds the edge at
    /// compile time, or not at all if nobody listens.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[cfg_attr(debug_assertions, inline)]
    pub(super) fn report<E>(
        &mut self,
        taken: Taken<M::Id>,
        to: Option<M::Id>,
        hooks: &mut impl Driver<M, E>,
    ) {
        let is_heard = hooks.listens();
        #[cfg(feature = "observe")]
        let is_heard = is_heard || observe::is_on();
        if !is_heard {
            return;
        }
        let Taken { step, origin: Origin { by, cause }, from, target, edge } = taken;
        let by = (cause != Cause::ANY_STATE).then_some(by);
        let find = |from: Option<M::Id>| {
            M::Id::GRAPH.find_edge(from.map(StateId::index), step, target.map(StateId::index))
        };
        let edge = edge.or_else(|| by.and_then(|by| find(Some(by)))).or_else(|| find(None));
        self.announce(
            Change {
                step,
                from: Some(from),
                to,
                by,
                edge,
                cause: cause.name::<M>(),
                triggered: cause == Cause::AFTER,
            },
            hooks,
        );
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

    /// Every step passes here, with the stack whole, if `M::REPORTED`.
    #[inline(always)]
    fn announce<E>(&mut self, change: Change<M::Id>, hooks: &mut impl Driver<M, E>) {
        #[cfg(feature = "observe")]
        if observe::is_on() {
            observe::step(self, change);
        }
        hooks.changed(change);
    }
}
