//! Taking an edge, and then every further edge that it leads to in the same call.

use core::mem;

use super::place::{Layer, Place, Standing};
use super::slot::Unfinished;
use super::{Below, Stack, node};
use crate::__private::off_the_graph;
use crate::action::{Action, Cause, Origin, Reply, Verb};
use crate::driver::Driver;
use crate::{Machine, Next, QuitsWith, Source, StateId, Status};

/// What is left of a step once `on_change` has run.
pub(super) enum Sequel<M: Machine> {
    Entered,
    Popped(Option<M::Payload>),
    Quit(M::Output),
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes any other edge than [`enter`](Self::enter) and [`leave`](Self::leave) do, in the
    /// running layer. `earlier` has a bit for those of the first 32 states that have decided.
    pub fn act<T, E>(
        &mut self,
        origin: Origin<M::Id>,
        action: Action<M>,
        earlier: u32,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let mut decided = M::NOBODY;
        if M::DECIDES {
            decided.as_mut()[0] = earlier;
        }
        self.follow(self.depth() - 1, &mut Reply::Taking(origin, action), &mut decided, hooks)
    }

    /// Asks the running layer to decide, now that a step from `place` has led to it.
    #[inline]
    pub fn settle<T, E>(
        &mut self,
        place: impl Place<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let (mut reply, mut decided) = (Reply::None, M::NOBODY);
        note_decision::<M>(&mut decided, place.origin());
        self.ask(self.covered(), self.depth(), &mut decided, &mut reply, hooks)?;
        if let Reply::None = reply {
            return Ok(Status::Changed);
        }
        self.follow(self.depth() - 1, &mut reply, &mut decided, hooks)
    }

    /// Takes the edge in `reply`, if any, for the layer of the state at `index`.
    pub fn take<T, E>(
        &mut self,
        index: usize,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        self.follow(index, reply, &mut { M::NOBODY }, hooks)
    }

    /// This ends, since each state decides once at most, and without that pops run out.
    fn follow<T, E>(
        &mut self,
        index: usize,
        reply: &mut Reply<M>,
        decided: &mut M::Decided,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let (mut layer, mut status) = (self.layer(index), Status::Stayed);
        while let Reply::Entering(origin, ..) | Reply::Taking(origin, _) = *reply {
            note_decision::<M>(decided, origin);
            status = Status::Changed;
            let step = Unfinished(self);
            let (sequel, end) = step.0.step(Layer { origin, ..layer }, reply, hooks);
            let received = match sequel {
                Sequel::Quit(output) => {
                    mem::forget(step);
                    return Ok(Status::Quit(M::unpack(output)));
                }
                Sequel::Entered if !M::DECIDES => Ok(()),
                Sequel::Entered => {
                    layer = step.0.layer(end - 1);
                    Ok(())
                }
                Sequel::Popped(value) => {
                    layer = step.0.layer(end - 1);
                    step.0.deliver(&mut layer, origin.by, value, reply, hooks)
                }
            };
            mem::forget(step);
            received?;
            if M::DECIDES {
                self.ask(layer.start, layer.end, decided, reply, hooks)?;
            }
        }
        Ok(status)
    }

    /// Hands the uncovered layer any popped value. It stays paused if it answers with an edge, or
    /// lies under an overlay.
    fn deliver<E>(
        &mut self,
        layer: &mut Layer<M::Id>,
        popper: M::Id,
        value: Option<M::Payload>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<(), E> {
        let received = value.map_or(Ok(true), |value| {
            let Some(index) = self.pusher(layer.start..layer.end, popper) else { off_the_graph() };
            let (state, lenders) = self.split_mut(index);
            hooks.receive(state, lenders, value, reply)
        });
        if !matches!(reply, Reply::None) {
            layer.standing = Standing::Paused;
        } else if layer.standing == Standing::Running {
            self.resume(layer.start, hooks);
        }
        received.map(drop)
    }

    /// Asks the states of a layer that are yet to decide, until `reply` holds an edge.
    #[inline(always)]
    fn ask<E>(
        &mut self,
        mut index: usize,
        end: usize,
        decided: &mut M::Decided,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<(), E> {
        while index < end && matches!(reply, Reply::None) {
            let (state, lenders) = self.split_mut(index);
            let asked = state.id().index();
            if decided.as_mut()[asked / 32] >> (asked % 32) & 1 == 0 {
                hooks.decide(state, lenders, reply)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// Takes an edge from outside, for the topmost `S`.
    pub fn apply<S: Source<M>, T, E>(
        &mut self,
        next: Next<M, S>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        if self.top.state().is_none() {
            return Ok(Status::Stopped);
        }
        let (source, cause) = match (S::STATE, &next) {
            (Some(state), _) => (self.topmost(state), Cause::APPLY),
            (None, Next::Entering(verb, target)) if self.is_in(*verb, target.id()) => {
                (None, Cause::ANY_STATE)
            }
            (None, _) => (Some(self.depth() - 1), Cause::ANY_STATE),
        };
        let Some(index) = source else {
            return Ok(Status::Refused);
        };
        let origin = Origin { by: self.state(index).id(), cause };
        self.take(index, &mut next.into_reply(origin), hooks)
    }

    /// Whether the machine is already where this edge of `any` leads.
    fn is_in(&self, verb: Verb, target: M::Id) -> bool {
        match verb {
            Verb::Push => self.holds_overlay_of(target, self.depth()),
            Verb::Goto | Verb::Reset => {
                let under_overlays = self.lowest_overlay(0).unwrap_or(self.depth());
                let leaf = self.state(under_overlays - 1).id();
                leaf == target || node(leaf).ancestors().contains(&target.index())
            }
        }
    }
}

#[inline(always)]
fn note_decision<M: Machine>(decided: &mut M::Decided, origin: Origin<M::Id>) {
    if M::DECIDES && origin.cause == Cause::DECIDE {
        decided.as_mut()[origin.by.index() / 32] |= 1 << (origin.by.index() % 32);
    }
}
