//! Entering, exiting, pausing and resuming: the parts that every step is made of.

use core::mem;
use core::ops::Range;

use super::slot::Unfinished;
use super::{Below, Slot, Stack, lenders, node, split_mut};
use crate::driver::{Driver, driver};
use crate::{Initial, Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Enters the parents of `id` from `index` on, in the layer at `start`.
    #[inline(always)]
    pub(super) fn enter_parents<E>(
        &mut self,
        id: M::Id,
        start: usize,
        mut index: usize,
        hooks: &mut impl Driver<M, E>,
    ) {
        let ancestors = node(id).ancestors();
        while index - start < ancestors.len() {
            build(self.below.grow(index), ancestors[index - start]);
            let (parent, parents) = split_mut(self.below.slots_mut(), index);
            call!(hooks.enter(parent), parents);
            index += 1;
        }
    }

    /// Enters the first children of the top state, which is an `id`.
    #[inline(always)]
    pub(super) fn enter_children<E>(&mut self, mut id: M::Id, hooks: &mut impl Driver<M, E>) {
        while let Some(child) = node(id).first_child() {
            self.vacate(self.below.count());
            build(&mut self.top, child);
            self.enter_top(hooks);
            id = M::Id::ALL[child];
        }
    }

    #[inline(always)]
    fn enter_top<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if let Slot::Full(top) = &mut self.top {
            call!(hooks.enter(top), lenders(top, &mut self.below));
        }
    }

    #[inline(always)]
    pub(super) fn exit_below<E>(&mut self, index: usize, hooks: &mut impl Driver<M, E>) {
        let (state, parents) = split_mut(self.below.slots_mut(), index);
        call!(hooks.exit(state), parents);
        self.below.drop_last(index);
    }

    /// Exits and drops states until `left` are left.
    pub(super) fn exit_down_to<E>(&mut self, left: usize, hooks: &mut impl Driver<M, E>) {
        if self.depth() > left {
            if let Slot::Full(top) = &mut self.top {
                call!(hooks.exit(top), lenders(top, &mut self.below));
                self.drop_top();
            }
            for index in (left..self.below.count()).rev() {
                self.exit_below(index, hooks);
            }
        }
    }

    #[inline]
    pub(super) fn pause<E>(&mut self, states: Range<usize>, hooks: &mut impl Driver<M, E>) {
        for index in states.rev() {
            let (state, parents) = self.split_mut(index);
            call!(hooks.pause(state), parents);
        }
    }

    /// Resumes the top layer, which begins at `start`.
    #[inline(always)]
    pub(super) fn resume<E>(&mut self, start: usize, hooks: &mut impl Driver<M, E>) {
        if M::NESTED {
            for index in start..self.below.count() {
                let (state, parents) = split_mut(self.below.slots_mut(), index);
                call!(hooks.resume(state), parents);
            }
        }
        if let Slot::Full(top) = &mut self.top {
            call!(hooks.resume(top), lenders(top, &mut self.below));
        }
    }

    /// Enters `initial`, and reports that if there is a `cause`.
    pub fn start<S: Initial<M>, E>(
        &mut self,
        initial: S,
        cause: Option<&'static str>,
        hooks: &mut impl Driver<M, E>,
    ) {
        self.enter_parents(S::ID, 0, 0, hooks);
        self.place(initial);
        self.enter_top(hooks);
        self.enter_children(S::ID, hooks);
        if let Some(cause) = cause {
            self.report_call(Step::Start, None, cause, hooks);
        }
    }

    /// In a frame of its own, like [`build`].
    #[inline]
    fn place(&mut self, state: impl Initial<M>) {
        self.top = Slot::Full(state.into_enum());
    }

    /// The same as `start`, with no hook.
    pub fn stand_at(&mut self, initial: impl Initial<M>) {
        let skip = |_: &mut M, _: &mut ()| {};
        let mut none = driver::<M, (), ()>(
            (),
            skip,
            skip,
            skip,
            skip,
            |_, _, _, ()| {},
            |_, _, _, _, ()| Ok(true),
            |_, _, _, ()| Ok(true),
            |_, ()| {},
        );
        self.start(initial, None, &mut none);
    }

    pub fn stop<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if let from @ Some(_) = self.id() {
            let step = Unfinished(self);
            step.0.exit_down_to(0, hooks);
            step.0.report_call(Step::Stop, from, "stop", hooks);
            mem::forget(step);
        }
    }

    pub fn reenter<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        let (depth, step) = (self.depth(), Unfinished(self));
        let mut start = 0;
        for index in 0..depth {
            if step.0.node(index).parent().is_none() {
                step.0.pause(mem::replace(&mut start, index)..index, hooks);
            }
            let (state, parents) = step.0.split_mut(index);
            call!(hooks.enter(state), parents);
        }
        if depth > 0 {
            step.0.report_call(Step::Start, None, "reenter", hooks);
        }
        mem::forget(step);
    }
}

/// In a frame of its own, since a debug build gives each temporary its own room.
#[cfg_attr(not(debug_assertions), inline(always))]
fn build<M: Machine, T>(slot: &mut Slot<M, T>, state: usize) {
    *slot = Slot::Full(M::build(M::Id::ALL[state]));
}
