//! Taking an edge from any layer, and then every further edge that it leads to in the same call.

use core::mem::{self, ManuallyDrop};

use super::place::{Layer, Place, Standing};
use super::slot::Unfinished;
use super::step::{shared_parents, underflow};
use super::{Below, Stack, level, node};
use crate::__private::off_the_graph;
use crate::action::{Action, Reply, Verb};
use crate::driver::Driver;
use crate::{Change, Machine, Next, QuitsWith, Source, StateId, Status, Step};

/// What is left of a step once `on_change` has run.
enum Sequel<M: Machine> {
    Entered,
    Popped(Option<M::Payload>),
    Quit(M::Output),
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes an edge that carries no state, in the running layer.
    #[inline]
    pub fn act<P: Place<M>, T, E>(
        &mut self,
        place: P,
        action: Action<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let Action::Pop = action else {
            return self.act_generally(place.by(), action, hooks);
        };
        let start = if M::NESTED { place.start(&self.below) } else { self.below.count() };
        if start == 0 || start > B::ROOM {
            underflow(place.by());
        }
        let step = Unfinished(self);
        step.0.pop(place, start, hooks);
        if M::OBSERVED {
            step.0.report(Step::Pop, Some(place.leaf()), hooks);
        }
        step.0.resume(if M::NESTED { step.0.covered() } else { 0 }, hooks);
        let _finished = ManuallyDrop::new(step);
        Ok(Status::Changed)
    }

    fn act_generally<T, E>(
        &mut self,
        by: M::Id,
        action: Action<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        self.take(self.depth() - 1, &mut Reply::Taking(by, action), hooks)
    }

    /// Takes the edge in `reply`, if any, for the layer of the state at `index`. Only a pop leads
    /// to another step, so this ends.
    pub fn take<T, E>(
        &mut self,
        index: usize,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let (mut layer, step) = (self.layer(index), Unfinished(self));
        let mut status = Ok(Status::Stayed);
        while let Reply::Entering(by, ..) | Reply::Taking(by, _) = *reply {
            layer.by = by;
            status = match step.0.step(layer, reply, hooks) {
                Sequel::Entered => Ok(Status::Changed),
                Sequel::Quit(output) => Ok(Status::Quit(M::unpack(output))),
                Sequel::Popped(value) => {
                    layer = Layer { standing: Standing::Paused, ..step.0.layer(layer.start - 1) };
                    step.0.deliver(layer, by, value, reply, hooks).map(|_| Status::Changed)
                }
            };
        }
        mem::forget(step);
        status
    }

    /// Hands the uncovered layer any popped value. It resumes unless it answers with an edge.
    fn deliver<E>(
        &mut self,
        layer: Layer<M::Id>,
        popper: M::Id,
        value: Option<M::Payload>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<bool, E> {
        let received = value.map_or(Ok(true), |value| {
            let Some(index) = self.pusher(layer.start..layer.end, popper) else { off_the_graph() };
            let (state, lenders) = self.split_mut(index);
            hooks.receive(state, lenders, value, reply)
        });
        if matches!(reply, Reply::None) {
            self.resume(layer.start, hooks);
        }
        received
    }

    /// One step, up to its `on_change`. It empties `reply`.
    fn step<E>(
        &mut self,
        layer: Layer<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Sequel<M> {
        let (step, kept) = match *reply {
            Reply::Entering(_, Verb::Goto, to, _) | Reply::Taking(_, Action::Convert(to, ..)) => {
                (Step::Goto, layer.start..layer.start + shared_parents::<M>(layer.by, to))
            }
            Reply::Entering(_, verb, ..) => (verb.step(), 0..0),
            Reply::Taking(_, ref action) => (action.step(), 0..0),
            Reply::None => off_the_graph(),
        };
        let above = (layer.end < self.depth()).then(|| self.layer(layer.end).leaf);
        let (sequel, to) = if above.is_some_and(|above| self.pusher(kept.clone(), above).is_some())
        {
            self.step_beneath(layer, kept.end, reply, hooks)
        } else {
            self.exit_down_to(layer.end, hooks);
            (self.rearrange(layer, reply, hooks), self.id())
        };
        hooks.changed(Change { step, from: Some(layer.leaf), to });
        sequel
    }

    /// The layers above are those of a parent that stays, so they are set aside meanwhile. The
    /// states from `entered` upward are new, and pause.
    #[cold]
    fn step_beneath<E>(
        &mut self,
        layer: Layer<M::Id>,
        entered: usize,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> (Sequel<M>, Option<M::Id>) {
        let mut lifted = Self::STOPPED;
        self.transfer(&mut lifted, layer.end);
        let sequel = self.rearrange(Layer { standing: Standing::Covered, ..layer }, reply, hooks);
        self.pause(entered..self.depth(), hooks);
        let to = self.id();
        lifted.transfer(self, 0);
        (sequel, to)
    }

    fn rearrange<E>(
        &mut self,
        layer: Layer<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Sequel<M> {
        if self.top.state().is_none() {
            self.uncover(layer.end - 1);
        }
        let value = match reply.take() {
            Reply::Entering(_, verb, id, target) => {
                self.enter(layer, verb, id, target, hooks);
                return Sequel::Entered;
            }
            Reply::Taking(_, Action::Convert(id, payload, convert)) => {
                self.convert(layer, id, |old| convert(old, payload), hooks);
                return Sequel::Entered;
            }
            Reply::Taking(_, Action::Quit(output)) => {
                self.exit_down_to(0, hooks);
                return Sequel::Quit(output);
            }
            Reply::Taking(_, Action::Pop) => None,
            Reply::Taking(_, Action::PopWith(value)) => Some(value),
            Reply::None => off_the_graph(),
        };
        if layer.start == 0 {
            underflow(layer.by);
        }
        self.pop(layer, layer.start, hooks);
        Sequel::Popped(value)
    }

    /// A `goto` whose target is built from the source, straight after that has exited.
    fn convert<E>(
        &mut self,
        layer: Layer<M::Id>,
        id: M::Id,
        convert: impl FnOnce(M) -> M,
        hooks: &mut impl Driver<M, E>,
    ) {
        let source = layer.start + level::<M>(layer.by);
        self.exit_down_to(source + 1, hooks);
        let (state, lenders) = self.split_mut(source);
        hooks.exit(state, lenders);
        let target = convert(self.remove());
        self.enter(layer, Verb::Goto, id, target, hooks);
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
        let Some(top) = self.id() else {
            return Ok(Status::Stopped);
        };
        let source = match (S::STATE, next.target_id()) {
            (Some(state), _) => self.topmost(state),
            (None, Some(target)) if is_within(top, target) => None,
            (None, _) => Some(self.depth() - 1),
        };
        match source {
            Some(index) => self.take(index, &mut next.into_reply(self.state(index).id()), hooks),
            None => Ok(Status::Refused),
        }
    }
}

fn is_within<Id: StateId>(state: Id, outer: Id) -> bool {
    state == outer || node(state).ancestors().contains(&outer.index())
}
