//! The `goto` step in full: across levels, and in a layer that may be paused.

use super::{Below, Stack, node};
use crate::action::Conversion;
use crate::driver::Driver;
use crate::{Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Goes from the state at `source` to `target`.
    #[inline]
    pub(super) fn goto<E>(
        &mut self,
        source: usize,
        paused: bool,
        target: Target<M>,
        hooks: &mut impl Driver<M, E>,
    ) {
        let layer = self.layer(source);
        let from = Some(self.state(layer.end - 1).id());
        let standing =
            layer.start..layer.start + shared_parents(self.state(source).id(), target.id());
        let layers_above_stay = M::NESTED && layer.end < self.depth() && {
            let above = self.state(self.layer(layer.end).end - 1).id();
            self.pusher(standing.clone(), above).is_some()
        };

        if layers_above_stay {
            self.with_layers_lifted(layer.end, |stack| {
                let target = stack.leave(source, standing.end, target, hooks);
                stack.enter(target, standing.len(), hooks);
                stack.pause(standing.end..stack.depth(), hooks);
                stack.report(Step::Goto, from, hooks);
            });
        } else {
            let target = self.leave(source, standing.end, target, hooks);
            if paused {
                self.resume(standing.clone(), hooks);
            }
            self.enter(target, standing.len(), hooks);
            self.report(Step::Goto, from, hooks);
        }
    }

    /// Exits states until `depth` are left, and gives the state to enter.
    #[inline]
    fn leave<E>(
        &mut self,
        source: usize,
        depth: usize,
        target: Target<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> M {
        let target = match target {
            Target::Built(target) => target,
            Target::Converted(conversion) => {
                self.exit_down_to(source + 1, hooks);
                self.exit_top(hooks);
                (conversion.convert)(self.remove(), conversion.payload)
            }
        };
        self.exit_down_to(depth, hooks);
        target
    }

    /// Runs `change` with the states from `index` upward set aside, and no hook run on them.
    #[cold]
    fn with_layers_lifted(&mut self, index: usize, change: impl FnOnce(&mut Self)) {
        let mut lifted = B::EMPTY;
        while self.depth() > index {
            lifted.push(self.remove());
        }
        change(self);
        while let Some(state) = lifted.pop() {
            self.put(state);
        }
    }
}

pub(super) enum Target<M: Machine> {
    Built(M),
    Converted(Conversion<M>),
}

impl<M: Machine> Target<M> {
    #[inline]
    fn id(&self) -> M::Id {
        match self {
            Self::Built(target) => target.id(),
            Self::Converted(conversion) => conversion.target,
        }
    }
}

/// How many of the target's parents are the source or its parents, and so stay.
#[inline]
fn shared_parents<Id: StateId>(source: Id, target: Id) -> usize {
    let index = source.index();
    let lineage = node(source).ancestors().iter().chain([&index]);
    lineage
        .zip(node(target).ancestors())
        .take_while(|(a, b)| a == b)
        .count()
}
