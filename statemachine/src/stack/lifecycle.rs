//! Entering, exiting, pausing and resuming: the parts that every step is made of.

use core::mem;
use core::ops::Range;

use super::layer::Layer;
use super::{Below, Stack, Unfinished, is_within, lenders, node, split_mut};
use crate::__private::off_the_graph;
use crate::driver::{Driver, Moment, silent};
use crate::held::Sink;
use crate::slot::Slot;
use crate::{Initial, Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    #[inline(always)]
    pub(super) fn tell_top<E>(&mut self, moment: Moment, hooks: &mut impl Driver<M, E>) {
        if let Slot::Full(top) = &mut self.top {
            let parents = if M::LENDS { lenders(top, &mut self.below) } else { &mut [] };
            hooks.lifecycle(moment, top, parents);
        }
    }

    #[inline(always)]
    fn tell_below<E>(&mut self, moment: Moment, index: usize, hooks: &mut impl Driver<M, E>) {
        let (state, parents) = split_mut(self.below.slots_mut(), index);
        hooks.lifecycle(moment, state, parents);
    }

    /// Enters the parents of `id` from `index` on, in the layer that begins at `start`.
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
            M::build(M::Id::ALL[ancestors[index - start]], self.below.grow(index));
            self.remember(index, hooks);
            self.tell_below(Moment::Enter, index, hooks);
            index += 1;
        }
    }

    /// Enters a child of the top state, which is an `id`, and so on down to a leaf. `by` has taken
    /// the edge that led here, if one did.
    #[inline(always)]
    pub(super) fn enter_children<E>(
        &mut self,
        mut id: M::Id,
        by: Option<M::Id>,
        hooks: &mut impl Driver<M, E>,
    ) {
        while let Some(first) = node(id).first_child() {
            let remembered = if M::REMEMBERS { self.recall(id, by, hooks) } else { None };
            id = if let Some(child) = remembered { child } else { M::Id::ALL[first] };
            self.vacate(self.below.count());
            M::build(id, &mut self.top);
            self.remember(self.below.count(), hooks);
            self.tell_top(Moment::Enter, hooks);
        }
    }

    /// Writes the state at `index` to its parent's `history`.
    #[inline(always)]
    pub(super) fn remember<E>(&mut self, index: usize, hooks: &mut impl Driver<M, E>) {
        if M::REMEMBERS && self.node(index).parent().is_some() {
            let child = self.state(index).id();
            let (parent, parents) = self.split_mut(index - 1);
            hooks.history(parent, parents, Some(child));
        }
    }

    /// The child in the `history` of the top state, which is a `parent`. An edge from within
    /// restarts a parent, and so recalls none.
    fn recall<E>(
        &mut self,
        parent: M::Id,
        by: Option<M::Id>,
        hooks: &mut impl Driver<M, E>,
    ) -> Option<M::Id> {
        if by.is_some_and(|by| is_within(by, parent)) {
            return None;
        }
        let (state, parents) = self.split_mut(self.below.count());
        let remembered = hooks.history(state, parents, None);
        remembered.filter(|&child| node(child).parent() == Some(parent.index()))
    }

    /// Exits and drops the parents of the top `layer`, whose leaf has gone, until `left` states are left.
    #[inline(always)]
    pub(super) fn exit_parents<E>(
        &mut self,
        layer: &Layer<M::Id>,
        left: usize,
        hooks: &mut impl Driver<M, E>,
    ) {
        let mut index = layer.last;
        while index > left {
            index -= 1;
            self.tell_parent(Moment::Exit, layer, index, hooks);
            self.below.drop_last(index);
        }
    }

    #[inline(always)]
    pub(super) fn pause_parents<E>(&mut self, layer: &Layer<M::Id>, hooks: &mut impl Driver<M, E>) {
        let mut index = layer.last;
        while index > layer.start {
            index -= 1;
            self.tell_parent(Moment::Pause, layer, index, hooks);
        }
    }

    #[inline(always)]
    fn tell_parent<E>(
        &mut self,
        moment: Moment,
        layer: &Layer<M::Id>,
        index: usize,
        hooks: &mut impl Driver<M, E>,
    ) {
        // This always holds. Where the leaf is known, saying so spares a match on every state.
        if self.below.slots()[index].id().index()
            != node(layer.leaf).ancestors()[index - layer.start]
        {
            off_the_graph();
        }
        self.tell_below(moment, index, hooks);
    }

    /// Exits and drops states until `left` are left.
    pub(super) fn exit_down_to<E>(&mut self, left: usize, hooks: &mut impl Driver<M, E>) {
        for index in (left..self.depth()).rev() {
            let (state, parents) = self.split_mut(index);
            hooks.lifecycle(Moment::Exit, state, parents);
            if index < self.below.count() { self.below.drop_last(index) } else { self.top.clear() }
        }
    }

    pub(super) fn pause<E>(&mut self, states: Range<usize>, hooks: &mut impl Driver<M, E>) {
        for index in states.rev() {
            let (state, parents) = self.split_mut(index);
            hooks.lifecycle(Moment::Pause, state, parents);
        }
    }

    /// Resumes the states from `index` upward.
    #[inline]
    pub(super) fn resume<E>(&mut self, mut index: usize, hooks: &mut impl Driver<M, E>) {
        while M::NESTED && index < self.below.count() {
            self.tell_below(Moment::Resume, index, hooks);
            index += 1;
        }
        self.tell_top(Moment::Resume, hooks);
    }

    pub fn start<E>(&mut self, initial: impl Initial<M>, hooks: &mut impl Driver<M, E>) {
        self.begin(initial, hooks);
        self.report_call(Step::Start, None, "start", hooks);
    }

    /// The same as `start`, with no hook.
    pub fn stand_at(&mut self, initial: impl Initial<M>) {
        self.begin(initial, &mut silent());
    }

    #[inline(always)]
    fn begin<S: Initial<M>, E>(&mut self, initial: S, hooks: &mut impl Driver<M, E>) {
        self.enter_parents(S::ID, 0, 0, hooks);
        Sink::take(&mut self.top, initial);
        self.remember(self.below.count(), hooks);
        self.tell_top(Moment::Enter, hooks);
        self.enter_children(S::ID, None, hooks);
    }

    pub fn stop<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        if let from @ Some(_) = self.id() {
            let step = Unfinished(self);
            step.0.exit_down_to(0, hooks);
            step.0.report_call(Step::Stop, from, "stop", hooks);
            step.finish();
        }
    }

    pub fn reenter<E>(&mut self, hooks: &mut impl Driver<M, E>) {
        let (depth, step) = (self.depth(), Unfinished(self));
        let mut start = 0;
        for index in 0..depth {
            if step.0.node(index).parent().is_none() {
                step.0.pause(mem::replace(&mut start, index)..index, hooks);
            }
            step.0.remember(index, hooks);
            let (state, parents) = step.0.split_mut(index);
            hooks.lifecycle(Moment::Enter, state, parents);
        }
        if depth > 0 {
            step.0.report_call(Step::Start, None, "reenter", hooks);
        }
        step.finish();
    }
}
