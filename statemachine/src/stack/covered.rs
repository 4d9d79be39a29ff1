//! A step of any layer: what becomes of the layers above it, so that it can be taken on top.

use super::layer::{Layer, Standing};
use super::step::shared_parents;
use super::{Below, Chain, Round, Stack, Unfinished, node};
use crate::__private::off_the_graph;
use crate::action::Action;
use crate::driver::Driver;
use crate::reply::Reply;
use crate::{Machine, Step};

/// The layers above a step that outlast it.
#[derive(Clone, Copy)]
struct Outlasting {
    /// Where they begin.
    start: usize,
    /// Where the states that the step enters will begin. Those have yet to pause.
    entered: usize,
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes the edge in `reply`, up to its `on_change`. Gives the leaf of the layer that took it.
    #[cold]
    pub(super) fn step_anywhere<E>(
        &mut self,
        chain: &mut Chain<M::Id>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> M::Id {
        let Some((origin, kind)) = reply.step() else { off_the_graph() };
        let mut layer = self.layer(match (origin.by, chain.covered) {
            (Some(_), Some(index)) => index,
            (None, _) if kind == Step::Goto => self.under_overlays() - 1,
            (_, _) => self.depth() - 1,
        });
        if core::mem::take(&mut chain.has_not_resumed) {
            layer.standing = Standing::Paused;
        }
        // To a `history`, an edge of `any(..)` comes from the same state with or without overlays.
        let by = origin.by.unwrap_or_else(|| self.state(self.under_overlays() - 1).id());
        let outlasting = self.outlasting(layer, by, reply);

        let step = Unfinished(self);
        let end = match outlasting {
            Some(outlasting) => step.0.step_beneath(layer, by, outlasting, reply, hooks),
            None => step.0.step_uncovered(layer, by, reply, hooks),
        };
        step.finish();

        if origin.by.is_none() && kind == Step::Push && !chain.has_changed {
            // `any(..)` has opened an overlay before any state's turn, and nothing lies above that.
            chain.round = Round::OVER;
        }
        chain.round.follow(layer, kind, outlasting.map(|it| (it.start, end)));
        // Only this function keeps the round up to date, so it must take all the steps until then.
        let is_plain = end == self.depth() && chain.round.is_over();
        chain.covered = if is_plain { None } else { Some(end - 1) };
        layer.leaf
    }

    fn outlasting(&self, layer: Layer<M::Id>, by: M::Id, reply: &Reply<M>) -> Option<Outlasting> {
        if layer.end == self.depth() {
            return None;
        }
        let target = match reply {
            Reply::Entering(.., target) => target.id(),
            Reply::Taking(_, Action::Convert(target, ..)) => *target,
            Reply::Taking(..) | Reply::None => by,
        };
        let entered = match reply.step()?.1 {
            Step::Goto => {
                let entered = layer.start + shared_parents::<M>(by, target);
                if self.pusher(layer.start..entered, self.layer(layer.end).leaf).is_some() {
                    return Some(Outlasting { start: layer.end, entered });
                }
                entered
            }
            Step::Push => layer.end,
            Step::Pop => layer.start,
            Step::Reset | Step::Quit | Step::Start | Step::Stop => return None,
        };
        Some(Outlasting { start: self.lowest_overlay(layer.end)?, entered })
    }

    /// Where the first overlay from `index` upward begins.
    fn lowest_overlay(&self, index: usize) -> Option<usize> {
        (index..self.depth()).find(|&index| self.node(index).overlay().is_some())
    }

    /// How many states lie under all the overlays.
    pub(super) fn under_overlays(&self) -> usize {
        self.lowest_overlay(0).unwrap_or(self.depth())
    }

    /// Whether the overlay that `state` belongs to stands under `end`.
    pub(super) fn holds_overlay_of(&self, state: M::Id, end: usize) -> bool {
        (0..end).any(|index| self.node(index).overlay() == node(state).overlay())
    }

    /// Steps with the layers that outlast it set aside. Gives where they then begin.
    fn step_beneath<E>(
        &mut self,
        layer: Layer<M::Id>,
        by: M::Id,
        Outlasting { start, entered }: Outlasting,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> usize {
        let mut lifted = Self::STOPPED;
        self.transfer(&mut lifted, start);
        let layer = Layer { standing: Standing::Covered, ..layer };
        let end = self.step_uncovered(layer, by, reply, hooks);
        if end > entered {
            self.pause_top(entered, end, hooks);
        }
        lifted.transfer(self, 0);
        end
    }

    /// Exits all that lies above `layer`, and takes its step on top. Gives the new depth.
    fn step_uncovered<E>(
        &mut self,
        layer: Layer<M::Id>,
        by: M::Id,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> usize {
        self.exit(layer.end, self.depth(), hooks);
        self.fill_top();
        self.step_by_any_edge(layer, by, reply, hooks);
        self.depth()
    }

    /// Moves all but `left` states onto `other`, top first.
    fn transfer(&mut self, other: &mut Self, left: usize) {
        while self.depth() > left {
            self.fill_top();
            other.vacate(other.below.count());
            self.top.move_to(&mut other.top);
        }
    }
}
