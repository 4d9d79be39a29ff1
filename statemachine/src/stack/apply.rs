//! Steps from outside, and those of `any(..)`: which state takes one, if any can.

use super::{Below, Chain, Round, Stack, is_within};
use crate::action::Verb;
use crate::reply::{Cause, Reply};
use crate::{Machine, Next, Source, StateId, Status};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Puts `next` in `reply`, as the answer of the topmost `S`.
    ///
    /// # Errors
    ///
    /// Gives the status of the call, if there is no such state or it lacks the edge.
    pub fn apply<S: Source<M>, T>(
        &self,
        next: Next<M, S>,
        reply: &mut Reply<M>,
    ) -> Result<Chain, Status<T>> {
        if self.top.state().is_none() {
            return Err(Status::Stopped);
        }
        let index = S::STATE.map(|state| self.topmost(state).ok_or(Status::Refused)).transpose()?;
        reply.answer::<false, S>(Cause::APPLY, next);
        if let (None, Reply::Entering(_, route, target)) = (index, &mut *reply) {
            route.edge = self
                .edge_from_anywhere(route.edge, route.verb, target.id())
                .ok_or(Status::Refused)?;
        }
        Ok(Chain::during(Round::OVER, index))
    }

    /// Whether `apply` would take an edge of `any(..)` to `target`.
    pub fn accepts(&self, verb: Verb, target: M::Id) -> bool {
        self.edge_from_anywhere(0, verb, target).is_some()
    }

    /// Whether `state` is anywhere on the stack.
    #[inline]
    pub fn holds(&self, state: M::Id) -> bool {
        self.topmost(state).is_some()
    }

    /// The edge that a step along `edge` of `any(..)` takes. Where the machine is at its target
    /// already, that is the target's plain edge to itself, if it has one.
    fn edge_from_anywhere(&self, edge: u32, verb: Verb, target: M::Id) -> Option<u32> {
        if let Verb::Push = verb {
            return (!self.holds_overlay_of(target, self.depth())).then_some(edge);
        }
        if !is_within(self.state(self.under_overlays() - 1).id(), target) {
            return Some(edge);
        }
        let (graph, target) = (M::Id::GRAPH, Some(target.index()));
        let own = graph.own_edge(target, verb.step(), target)?;
        graph.edges()[own as usize].trigger().is_none().then_some(own)
    }
}
