//! Entering, exiting, pausing and resuming: the parts that every step is made of.

use core::ops::Range;

use super::{Below, Stack, lenders_of_top, node, split_mut};
use crate::__private::off_the_graph;
use crate::driver::Driver;
use crate::{Change, Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Enters `target`, with its parents and first children, into the vacant top slot. Those of its
    /// parents that are on the stack already lie at `standing`.
    #[inline]
    pub(super) fn enter<E>(
        &mut self,
        target: M,
        standing: Range<usize>,
        hooks: &mut impl Driver<M, E>,
    ) {
        self.enter_inline(target, standing, hooks);
    }

    /// [`enter`](Self::enter), for a caller that knows the target at compile time.
    #[inline(always)]
    pub(super) fn enter_inline<E>(
        &mut self,
        mut target: M,
        standing: Range<usize>,
        hooks: &mut impl Driver<M, E>,
    ) {
        if M::NESTED {
            let Range { start, end: mut index } = standing;
            let mut entered = target.id();
            let parents = node(entered).ancestors();
            while index - start < parents.len() {
                self.enter_parent(index, M::build(M::Id::ALL[parents[index - start]]), hooks);
                index += 1;
            }
            while let Some(child) = node(entered).first_child() {
                self.enter_parent(index, target, hooks);
                index += 1;
                entered = M::Id::ALL[child];
                target = M::build(entered);
            }
        }
        self.top = Some(target);
        if let Some(top) = &mut self.top {
            let lenders = lenders_of_top(top, &mut self.below);
            hooks.enter(top, lenders);
        }
    }

    #[inline(always)]
    fn enter_parent<E>(&mut self, index: usize, parent: M, hooks: &mut impl Driver<M, E>) {
        self.below.push(index, parent);
        let (parent, lenders) = split_mut(self.below.slots_mut(), index);
        hooks.enter(parent, lenders);
    }

    /// Exits and drops the top state, unless its slot is vacant.
    #[inline(always)]
    fn exit_top<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if let Some(top) = &mut self.top {
            let lenders = lenders_of_top(top, &mut self.below);
            hooks.exit(top, lenders);
            self.top = None;
        }
    }

    #[inline(always)]
    fn exit_below<E>(&mut self, index: usize, hooks: &mut impl Driver<M, E>) {
        let (state, lenders) = split_mut(self.below.slots_mut(), index);
        hooks.exit(state, lenders);
        self.below.drop_last(index);
    }

    /// Exits and drops states until `depth` are left.
    pub(super) fn exit_down_to<E>(&mut self, depth: usize, hooks: &mut impl Driver<M, E>) {
        if self.depth() > depth {
            self.exit_top(hooks);
            for index in (depth..self.below.count()).rev() {
                self.exit_below(index, hooks);
            }
        }
    }

    /// Exits and drops all but `standing` of the top layer, whose innermost state is `leaf`.
    #[inline(always)]
    pub(super) fn exit_top_layer<E>(
        &mut self,
        leaf: M::Id,
        standing: Range<usize>,
        hooks: &mut impl Driver<M, E>,
    ) {
        self.exit_top(hooks);
        if M::NESTED {
            let parents = node(leaf).ancestors();
            let mut index = standing.start + parents.len();
            while index > standing.end {
                index -= 1;
                // This always holds. Saying so spares the optimizer a match on every state.
                let expected = parents[index - standing.start];
                if !matches!(&self.below.slots()[index], Some(it) if it.id().index() == expected) {
                    off_the_graph();
                }
                self.exit_below(index, hooks);
            }
        }
    }

    #[inline]
    pub(super) fn pause<E>(&mut self, states: Range<usize>, hooks: &mut impl Driver<M, E>) {
        for index in states.rev() {
            let (state, lenders) = self.split_mut(index);
            hooks.pause(state, lenders);
        }
    }

    #[inline]
    pub(super) fn resume<E>(&mut self, states: Range<usize>, hooks: &mut impl Driver<M, E>) {
        for index in states {
            let (state, lenders) = self.split_mut(index);
            hooks.resume(state, lenders);
        }
    }

    /// Tells `on_change` of a step that has led to the state now on top.
    #[inline(always)]
    pub(super) fn report<E>(&self, step: Step, from: Option<M::Id>, hooks: &mut impl Driver<M, E>) {
        if M::OBSERVED {
            let to = self.id();
            hooks.changed(Change { step, from, to });
        }
    }

    pub fn start<E>(initial: M, hooks: &mut impl Driver<M, E>) -> Self {
        let mut stack = Self::STOPPED;
        stack.enter(initial, 0..0, hooks);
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
            let (state, lenders) = self.split_mut(index);
            hooks.enter(state, lenders);
        }
        self.report(Step::Start, None, hooks);
    }
}
