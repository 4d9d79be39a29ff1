//! Taking an edge, from any state on the stack.

use super::goto::shared_parents;
use super::{Below, Stack, level, node};
use crate::__private::off_the_graph;
use crate::action::Action;
use crate::driver::Driver;
use crate::{Machine, Next, QuitsWith, Source, State, StateId, Status, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes the edge that `S` answered with, where `S` is `Top` or one of its parents.
    ///
    /// The three commonest steps are made here from the same parts as in [`step`](Self::step), less
    /// all that concerns paused layers. Each pair of types has one caller, so the optimizer inlines
    /// this there, knows both ends of the step, and leaves the code that one would write by hand.
    #[inline]
    pub fn step_in_top_layer<Top: State<M>, S: State<M>, T, E>(
        &mut self,
        next: Next<M, S>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let start = if M::PUSHES { self.below.count() - level::<M>(Top::ID) } else { 0 };
        match next {
            Next::Going(target) => {
                if M::NESTED {
                    let end = start + shared_parents(S::ID, target.id());
                    self.exit_top_layer(Top::ID, start..end, hooks);
                    self.enter_inline(target, start..end, hooks);
                } else if let Some(top) = &mut self.top {
                    hooks.exit(top, &mut []);
                    if const { moves_by_variant::<M>() } {
                        target.move_into(top);
                    } else {
                        *top = target;
                    }
                    hooks.enter(top, &mut []);
                }
                self.report(Step::Goto, Some(Top::ID), hooks);
            }
            Next::Taking(Action::Push(target), _) if M::PUSHES => {
                let end = self.below.count() + 1;
                self.pause(start..end, hooks);
                self.vacate();
                self.enter_inline(target, end..end, hooks);
                self.report(Step::Push, Some(Top::ID), hooks);
            }
            Next::Taking(Action::Pop(None), _) if M::PUSHES => {
                check_underflow(start, S::ID);
                self.exit_top_layer(Top::ID, start..start, hooks);
                self.uncover(Top::ID, hooks);
                self.resume(self.top_layer(), hooks);
            }
            _ => return self.step(start + level::<M>(S::ID), &mut next.into_action(), hooks),
        }
        Ok(Status::Changed)
    }

    /// Takes `action`, if any, for the state at `source`, and then any edge that a `receive` hook
    /// answers with. Only a pop leads to another step, so this ends.
    ///
    /// The action is lent, and each kind of step has its own function, since every move of a state
    /// costs a debug build that state's size in stack.
    pub fn step<T, E>(
        &mut self,
        mut source: usize,
        action: &mut Option<Action<M>>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let mut paused = self.layer(source).end < self.depth();
        loop {
            match action.take() {
                None => return Ok(Status::Stayed),
                Some(Action::Goto(target)) => {
                    self.goto(source, paused, target.id(), |_, _| target, hooks)
                }
                Some(Action::Convert(conversion)) => {
                    self.convert(source, paused, conversion, hooks)
                }
                Some(Action::Push(target)) => self.push(source, paused, target, hooks),
                Some(Action::Reset(target)) => {
                    let from = self.innermost(source);
                    self.exit_down_to(0, hooks);
                    self.enter(target, 0..0, hooks);
                    self.report(Step::Reset, Some(from), hooks);
                }
                Some(Action::Quit(output)) => {
                    let from = self.innermost(source);
                    self.exit_down_to(0, hooks);
                    self.report(Step::Quit, Some(from), hooks);
                    return Ok(Status::Quit(M::unpack(output)));
                }
                Some(Action::Pop(value)) => {
                    if let Some(receiver) = self.pop(source, value, action, hooks)? {
                        (source, paused) = (receiver, true);
                        continue;
                    }
                }
            }
            return Ok(Status::Changed);
        }
    }

    fn push<E>(&mut self, source: usize, paused: bool, target: M, hooks: &mut impl Driver<M, E>) {
        let (layer, from) = (self.layer(source), self.innermost(source));
        self.exit_down_to(layer.end, hooks);
        if !paused {
            self.pause(layer.clone(), hooks);
        }
        self.vacate();
        self.enter(target, layer.end..layer.end, hooks);
        self.report(Step::Push, Some(from), hooks);
    }

    /// If the receiver of `value` answers with an edge, puts that in `answer` and gives its index.
    /// Otherwise the uncovered layer resumes, even if `receive` fails.
    fn pop<E>(
        &mut self,
        source: usize,
        value: Option<M::Payload>,
        answer: &mut Option<Action<M>>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Option<usize>, E> {
        let start = self.layer(source).start;
        let popper = self.state(source).id();
        let from = self.innermost(source);
        check_underflow(start, popper);
        self.exit_down_to(start, hooks);
        self.uncover(from, hooks);

        let mut received = Ok(None);
        if let Some(value) = value {
            let Some(receiver) = self.pusher(self.top_layer(), popper) else { off_the_graph() };
            let (state, lenders) = self.split_mut(receiver);
            received = hooks
                .receive(state, lenders, value, answer)
                .map(|()| answer.is_some().then_some(receiver));
        }
        if answer.is_none() {
            self.resume(self.top_layer(), hooks);
        }
        received
    }

    /// Ends a pop by moving the highest state up into the vacant slot. Its layer is still paused.
    #[inline]
    fn uncover<E>(&mut self, from: M::Id, hooks: &mut impl Driver<M, E>) {
        self.top = self.below.pop();
        self.report(Step::Pop, Some(from), hooks);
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
            Some(source) => self.step(source, &mut next.into_action(), hooks),
            None => Ok(Status::Refused),
        }
    }
}

/// Whether finding out which state to move costs less than moving the whole enum. A debug build
/// would move the whole enum either way, and keep room for it in each arm.
const fn moves_by_variant<M>() -> bool {
    size_of::<M>() > 256 && !cfg!(debug_assertions)
}

fn is_within<Id: StateId>(state: Id, outer: Id) -> bool {
    state == outer || node(state).ancestors().contains(&outer.index())
}

/// Checks that something lies under the layer at `start`.
#[inline]
fn check_underflow(start: usize, popper: impl StateId) {
    #[cold]
    fn underflow(popper: &str) -> ! {
        panic!(
            "state stack underflow: `{popper}` popped with nothing under it; \
             declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
        )
    }

    if start == 0 {
        underflow(node(popper).name());
    }
}
