//! The `goto` step in full: across levels, and in a layer that may be paused.

use super::{Below, Stack, node};
use crate::action::Conversion;
use crate::driver::Driver;
use crate::{Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Goes from the state at `source` to the one that `build` gives, which is a `target`.
    pub(super) fn goto<E, D: Driver<M, E>>(
        &mut self,
        source: usize,
        paused: bool,
        target: M::Id,
        build: impl FnOnce(&mut Self, &mut D) -> M,
        hooks: &mut D,
    ) {
        let (layer, from) = (self.layer(source), self.innermost(source));
        let standing = layer.start..layer.start + shared_parents(self.state(source).id(), target);
        let layers_above_stay = M::NESTED
            && layer.end < self.depth()
            && self.pusher(standing.clone(), self.innermost(layer.end)).is_some();

        let replace = |stack: &mut Self| {
            let target = build(stack, hooks);
            stack.exit_down_to(standing.end, hooks);
            if paused && !layers_above_stay {
                stack.resume(standing.clone(), hooks);
            }
            stack.enter(target, standing.clone(), hooks);
            if layers_above_stay {
                stack.pause(standing.end..stack.depth(), hooks);
            }
            stack.report(Step::Goto, Some(from), hooks);
        };
        if layers_above_stay {
            self.with_layers_lifted(layer.end, replace);
        } else {
            replace(self);
        }
    }

    /// A goto whose target is built from the source, straight after that has exited.
    pub(super) fn convert<E, D: Driver<M, E>>(
        &mut self,
        source: usize,
        paused: bool,
        conversion: Conversion<M>,
        hooks: &mut D,
    ) {
        let Conversion { target, payload, convert } = conversion;
        let build = |stack: &mut Self, hooks: &mut D| {
            stack.exit_down_to(source + 1, hooks);
            let (state, lenders) = stack.split_mut(source);
            hooks.exit(state, lenders);
            convert(stack.remove(), payload)
        };
        self.goto(source, paused, target, build, hooks);
    }

    /// Runs `change` with the states from `index` upward set aside, and no hook run on them.
    #[cold]
    fn with_layers_lifted(&mut self, index: usize, change: impl FnOnce(&mut Self)) {
        let mut lifted = B::EMPTY;
        while self.depth() > index {
            lifted.push(lifted.count(), self.remove());
        }
        change(self);
        while let Some(state) = lifted.pop() {
            self.put(state);
        }
    }
}

/// How many of the target's parents are the source or its parents, and so stay.
#[inline(always)]
pub(super) fn shared_parents<Id: StateId>(source: Id, target: Id) -> usize {
    let (ours, theirs) = (node(source).ancestors(), node(target).ancestors());
    let mut shared = 0;
    while shared < ours.len() && shared < theirs.len() && ours[shared] == theirs[shared] {
        shared += 1;
    }
    let is_descendant = shared < theirs.len() && theirs[shared] == source.index();
    shared + is_descendant as usize
}
