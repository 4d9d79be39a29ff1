//! Entering, exiting, pausing and resuming: the parts that every step is made of.

use core::ops::Range;

use super::{Below, Stack, node};
use crate::driver::Driver;
use crate::{Change, Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Enters `target` with its parents and first children. The outermost `standing` of those
    /// parents are on the stack already.
    #[inline]
    pub(super) fn enter<E>(&mut self, target: M, standing: usize, hooks: &mut impl Driver<M, E>) {
        if !M::NESTED {
            return self.enter_one(target, hooks);
        }
        let mut innermost = node(target.id());
        for &parent in &innermost.ancestors()[standing..] {
            self.enter_one(M::build(M::Id::ALL[parent]), hooks);
        }
        self.enter_one(target, hooks);
        while let Some(child) = innermost.first_child() {
            let child = M::Id::ALL[child];
            self.enter_one(M::build(child), hooks);
            innermost = node(child);
        }
    }

    #[inline]
    fn enter_one<E>(&mut self, state: M, hooks: &mut impl Driver<M, E>) {
        self.put(state);
        if let Some(state) = &mut self.top {
            hooks.enter(state, self.below.slots_mut());
        }
    }

    /// Runs the top state's `exit`, and leaves it in place.
    #[inline]
    pub(super) fn exit_top<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if let Some(state) = &mut self.top {
            hooks.exit(state, self.below.slots_mut());
        }
    }

    /// Exits and drops states until `depth` are left.
    #[inline]
    pub(super) fn exit_down_to<E>(&mut self, depth: usize, hooks: &mut impl Driver<M, E>) {
        while self.depth() > depth {
            self.exit_top(hooks);
            self.top = self.below.pop();
        }
    }

    pub(super) fn pause<E>(&mut self, states: Range<usize>, hooks: &mut impl Driver<M, E>) {
        for index in states.rev() {
            let (state, under) = self.split_mut(index);
            hooks.pause(state, under);
        }
    }

    pub(super) fn resume<E>(&mut self, states: Range<usize>, hooks: &mut impl Driver<M, E>) {
        for index in states {
            let (state, under) = self.split_mut(index);
            hooks.resume(state, under);
        }
    }

    /// Tells `on_change` of a step that has led to the state now on top.
    #[inline]
    pub(super) fn report<E>(&self, step: Step, from: Option<M::Id>, hooks: &mut impl Driver<M, E>) {
        if M::OBSERVED {
            let to = self.id();
            hooks.changed(Change { step, from, to });
        }
    }

    pub fn start<E>(initial: M, hooks: &mut impl Driver<M, E>) -> Self {
        let mut stack = Self::STOPPED;
        stack.enter(initial, 0, hooks);
        stack.report(Step::Start, None, hooks);
        stack
    }

    pub fn stop<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if let from @ Some(_) = self.id() {
            self.exit_down_to(0, hooks);
            self.report(Step::Stop, from, hooks);
        }
    }

    pub fn reenter<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if self.top.is_none() {
            return;
        }
        for index in 0..self.depth() {
            if index > 0 && self.node(index).parent().is_none() {
                self.pause(self.layer(index - 1), hooks);
            }
            let (state, under) = self.split_mut(index);
            hooks.enter(state, under);
        }
        self.report(Step::Start, None, hooks);
    }
}
