//! Taking an edge, from any state on the stack.

use super::goto::Target;
use super::{Below, Stack, node};
use crate::__private::off_the_graph;
use crate::action::Action;
use crate::driver::Driver;
use crate::taken::Taken;
use crate::{Machine, Next, QuitsWith, Source, StateId, Status, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes the edge, if any, that a hook of the top state left in `taken`.
    ///
    /// Most steps swap the top state for a sibling. Doing that here, in place, is what lets the
    /// optimizer reduce them to the code one would write by hand.
    #[inline(always)]
    pub fn step_from_top<T, E>(
        &mut self,
        taken: &mut Taken<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        match (&mut self.top, taken.take()) {
            (Some(top), Some(Action::Goto(target))) if !M::NESTED || are_siblings(top, &target) => {
                let from = if M::OBSERVED { Some(top.id()) } else { None };
                let under = self.below.slots_mut();
                hooks.exit(top, under);
                *top = target;
                hooks.enter(top, under);
                if M::OBSERVED {
                    self.report(Step::Goto, from, hooks);
                }
                Ok(Status::Changed)
            }
            (_, mut taken) => self.step(self.below.slots().len(), &mut taken, hooks),
        }
    }

    /// Takes the edge, if any, that a hook of the state at `source` left in `taken`, and then
    /// those that `receive` hooks answer with. Only a pop leads to another step, so this ends.
    pub fn step<T, E>(
        &mut self,
        mut source: usize,
        taken: &mut Taken<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let mut layer = self.layer(source);
        let mut paused = layer.end < self.depth();
        loop {
            let from = Some(self.state(layer.end - 1).id());
            match taken.take() {
                None => return Ok(Status::Stayed),
                Some(Action::Goto(target)) => {
                    self.goto(source, paused, Target::Built(target), hooks);
                }
                Some(Action::Convert(conversion)) => {
                    self.goto(source, paused, Target::Converted(conversion), hooks);
                }
                Some(Action::Push(target)) => {
                    self.exit_down_to(layer.end, hooks);
                    if !paused {
                        self.pause(layer, hooks);
                    }
                    self.enter(target, 0, hooks);
                    self.report(Step::Push, from, hooks);
                }
                Some(Action::Reset(target)) => {
                    self.exit_down_to(0, hooks);
                    self.enter(target, 0, hooks);
                    self.report(Step::Reset, from, hooks);
                }
                Some(Action::Quit(output)) => {
                    self.exit_down_to(0, hooks);
                    self.report(Step::Quit, from, hooks);
                    return Ok(Status::Quit(M::unpack(output)));
                }
                Some(Action::Pop(value)) => {
                    let popper = self.state(source).id();
                    if layer.start == 0 {
                        underflow(popper);
                    }
                    self.exit_down_to(layer.start, hooks);
                    self.report(Step::Pop, from, hooks);
                    layer = self.top_layer();

                    let mut received = Ok(());
                    if let Some(value) = value {
                        source = self
                            .pusher(layer.clone(), popper)
                            .unwrap_or_else(|| off_the_graph());
                        let (receiver, under) = self.split_mut(source);
                        received = hooks
                            .receive(receiver, under, value)
                            .map(|answer| *taken = answer);
                    }
                    if taken.is_some() {
                        paused = true;
                        continue;
                    }
                    self.resume(layer, hooks);
                    received?;
                }
            }
            return Ok(Status::Changed);
        }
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
        match (source, next) {
            (None, _) => Ok(Status::Refused),
            (Some(source), Next::Taking(action, _)) => self.step(source, &mut Some(action), hooks),
            (Some(_), Next::Staying | Next::Passing) => Ok(Status::Stayed),
        }
    }
}

/// Whether `target` can take the place of `top` while the rest of the layer stands.
#[inline]
fn are_siblings<M: Machine>(top: &M, target: &M) -> bool {
    let target = node(target.id());
    target.first_child().is_none() && target.parent() == node(top.id()).parent()
}

fn is_within<Id: StateId>(state: Id, outer: Id) -> bool {
    state == outer || node(state).ancestors().contains(&outer.index())
}

#[cold]
fn underflow(popper: impl StateId) -> ! {
    panic!(
        "state stack underflow: `{popper}` popped with nothing under it; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
