//! A step of any layer: what becomes of the layers above it, so that it can be taken on top.

use super::layer::{Layer, Standing};
use super::step::route_from;
use super::{Below, Chain, Round, Stack, Unfinished, node};
use crate::__private::off_the_graph;
use crate::action::{Action, Verb};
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
    /// Takes the edge in `reply`, and each with which a `receive` answers. Gives the output, if
    /// the machine has quit.
    #[cold]
    #[inline(never)]
    pub(super) fn take_anywhere<E>(
        &mut self,
        chain: &mut Chain,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Option<M::Output>, E> {
        let mut has_resumed = true;
        while let Some((origin, kind, edge)) = reply.step() {
            let step = Unfinished(self);
            let from = step.0.step_anywhere(chain, has_resumed, reply, hooks);
            chain.count(origin.cause, !matches!(kind, Step::Pop | Step::Quit));
            if M::REPORTED {
                let to = step.0.leaf_reached(chain).map(|leaf| step.0.state(leaf).id());
                step.0.report(origin, kind, edge, from, to, hooks);
            }
            let (mut received, mut output) = (Ok(()), None);
            match reply.take_action() {
                Some(Action::Pop) => received = step.0.wake(chain, None, reply, hooks),
                Some(Action::PopWith(value)) => {
                    received = step.0.wake(chain, origin.by.zip(Some(value)), reply, hooks);
                }
                Some(Action::Quit(value)) => output = Some(value),
                Some(Action::Convert(..)) | None => {}
            }
            step.finish();
            if received.map(|()| output.is_some())? {
                return Ok(output);
            }
            has_resumed = false;
        }
        Ok(None)
    }

    /// Hands the layer that a `pop` has uncovered any value, which comes with its popper. The layer
    /// then resumes, unless it has answered with an edge or lies under an overlay.
    fn wake<E>(
        &mut self,
        chain: &Chain,
        popped: Option<(M::Id, M::Payload)>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<(), E> {
        let layer = self.reached(chain);
        let received = popped.map_or(Ok(true), |(popper, value)| {
            let Some(pusher) = self.pusher(layer.start..layer.end(), popper) else {
                off_the_graph()
            };
            let (state, parents) = self.split_mut(pusher);
            hooks.receive(state, parents, value, reply)
        });
        if let (Reply::None, Standing::Running) = (reply, layer.standing) {
            self.resume(layer.start, hooks);
        }
        received.map(drop)
    }

    /// Takes the edge in `reply`, up to its `on_change`. Gives the leaf of the layer that took it.
    fn step_anywhere<E>(
        &mut self,
        chain: &mut Chain,
        has_resumed: bool,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> M::Id {
        let Some((origin, kind, _)) = reply.step() else { off_the_graph() };
        let mut layer = self.layer(match (origin.by, chain.covered) {
            (Some(_), Some(index)) => index,
            (None, _) if kind == Step::Goto => self.under_overlays() - 1,
            (_, _) => self.depth() - 1,
        });
        if !has_resumed {
            layer.standing = Standing::Paused;
        }
        // To a `history`, an edge of `any(..)` comes from the same state with or without overlays.
        let by = origin.by.unwrap_or_else(|| self.state(self.under_overlays() - 1).id());
        let outlasting = self.outlasting(layer, by, reply);
        let end = match outlasting {
            Some(outlasting) => self.step_beneath(layer, by, outlasting, reply, hooks),
            None => self.step_uncovered(layer, by, reply, hooks),
        };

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
        if layer.end() == self.depth() {
            return None;
        }
        let target = match reply {
            Reply::Entering(.., target) => target.id(),
            Reply::Taking(.., Action::Convert(target, ..)) => *target,
            Reply::Taking(..) | Reply::None => by,
        };
        let entered = match reply.step()?.1 {
            Step::Goto => {
                let entered =
                    layer.start + usize::from(route_from::<M>(by, Verb::Goto, target).shared);
                if self.pusher(layer.start..entered, self.layer(layer.end()).leaf).is_some() {
                    return Some(Outlasting { start: layer.end(), entered });
                }
                entered
            }
            Step::Push => layer.end(),
            Step::Pop => layer.start,
            Step::Reset | Step::Quit | Step::Start | Step::Stop => return None,
        };
        Some(Outlasting { start: self.lowest_overlay(layer.end())?, entered })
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
        self.pause(entered..end, hooks);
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
        self.exit_down_to(layer.end(), hooks);
        self.fill_top();
        self.step_by_any_edge(&layer, by, reply, hooks);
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
