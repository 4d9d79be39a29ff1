//! A step of any layer: what becomes of the layers above it, so that it can be taken on top.

use super::place::{Layer, Standing};
use super::report::Taken;
use super::step::{shared_parents, underflow};
use super::take::Sequel;
use super::{Below, Stack, level, node};
use crate::__private::off_the_graph;
use crate::action::{Action, Reply, Verb};
use crate::driver::Driver;
use crate::{Machine, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes the edge out of `reply`, up to its `on_change`. Also gives the end of the layer that
    /// it has led to.
    pub(super) fn step<E>(
        &mut self,
        layer: Layer<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> (Sequel<M>, usize) {
        let (step, target, edge) = match *reply {
            Reply::Entering(_, verb, ref target) => (verb.step(), Some(target.id()), None),
            Reply::Taking(_, Action::Convert(target, ..)) => (Step::Goto, Some(target), None),
            Reply::Taking(_, Action::PopWith(edge, _)) => (Step::Pop, None, Some(edge as usize)),
            Reply::Taking(_, ref action) => (action.step(), None, None),
            Reply::None => off_the_graph(),
        };
        let taken = Taken { step, origin: layer.origin, from: layer.leaf, target, edge };
        let (sequel, end) = match self.outlasting(layer, taken) {
            Some((above, entered)) => self.step_beneath(layer, above, entered, reply, hooks),
            None => (self.rearrange(layer, reply, hooks), self.depth()),
        };
        if M::REPORTED {
            self.report(taken, end.checked_sub(1).map(|leaf| self.state(leaf).id()), hooks);
        }
        (sequel, end)
    }

    /// If layers above `layer` outlast its step: where they begin, and where the new states will.
    #[inline]
    fn outlasting(&self, layer: Layer<M::Id>, taken: Taken<M::Id>) -> Option<(usize, usize)> {
        if layer.end == self.depth() {
            return None;
        }
        let entered = match (taken.step, taken.target) {
            (Step::Goto, Some(target)) => {
                let kept = layer.start + shared_parents::<M>(taken.origin.by, target);
                if self.pusher(layer.start..kept, self.layer(layer.end).leaf).is_some() {
                    return Some((layer.end, kept));
                }
                kept
            }
            (Step::Push, _) => layer.end,
            (Step::Pop, _) => layer.start,
            (Step::Goto | Step::Reset | Step::Quit | Step::Start | Step::Stop, _) => return None,
        };
        Some((self.lowest_overlay(layer.end)?, entered))
    }

    /// Where the first overlay from `index` upward begins.
    pub(super) fn lowest_overlay(&self, index: usize) -> Option<usize> {
        (index..self.depth()).find(|&index| self.node(index).overlay().is_some())
    }

    /// Whether the overlay that `state` belongs to stands under `end`.
    pub(super) fn holds_overlay_of(&self, state: M::Id, end: usize) -> bool {
        (0..end).any(|index| self.node(index).overlay() == node(state).overlay())
    }

    /// Steps with the states from `above` upward set aside. Those from `entered` on then pause.
    #[cold]
    fn step_beneath<E>(
        &mut self,
        layer: Layer<M::Id>,
        above: usize,
        entered: usize,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> (Sequel<M>, usize) {
        let mut lifted = Self::STOPPED;
        self.transfer(&mut lifted, above);
        let sequel = self.rearrange(Layer { standing: Standing::Covered, ..layer }, reply, hooks);
        let end = self.depth();
        self.pause(entered..end, hooks);
        lifted.transfer(self, 0);
        (sequel, end)
    }

    /// Exits all that lies above `layer`, and takes its step on top.
    fn rearrange<E>(
        &mut self,
        layer: Layer<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Sequel<M> {
        self.exit_down_to(layer.end, hooks);
        if self.top.state().is_none() {
            self.uncover(layer.end - 1);
        }
        let value = match reply.take() {
            Reply::Entering(_, verb, target) => {
                self.enter(layer, verb, target, hooks);
                return Sequel::Entered;
            }
            Reply::Taking(_, Action::Convert(_, payload, convert)) => {
                self.convert(layer, |old| convert(old, payload), hooks);
                return Sequel::Entered;
            }
            Reply::Taking(_, Action::Quit(output)) => {
                self.exit_down_to(0, hooks);
                return Sequel::Quit(output);
            }
            Reply::Taking(_, Action::Pop) => None,
            Reply::Taking(_, Action::PopWith(_, value)) => Some(value),
            Reply::None => off_the_graph(),
        };
        if layer.start == 0 {
            underflow(layer.origin.by);
        }
        self.pop(layer, layer.start, hooks);
        Sequel::Popped(value)
    }

    /// A `goto` whose target is built from the source, straight after that has exited.
    fn convert<E>(
        &mut self,
        layer: Layer<M::Id>,
        convert: impl FnOnce(M) -> M,
        hooks: &mut impl Driver<M, E>,
    ) {
        let source = layer.start + level::<M>(layer.origin.by);
        self.exit_down_to(source + 1, hooks);
        let (state, parents) = self.split_mut(source);
        call!(hooks.exit(state), parents);
        let target = convert(self.remove());
        self.enter(layer, Verb::Goto, target, hooks);
    }
}
