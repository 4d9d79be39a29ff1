//! What each kind of step does to the top layer, and the order of its hooks.

use core::mem;

use super::layer::{Layer, Standing};
use super::{Below, Stack, Unfinished, level};
use crate::action::{Action, Verb};
use crate::driver::{Driver, Moment};
use crate::graph::NO_EDGE;
use crate::reply::{Cause, Reply};
use crate::route::Route;
use crate::slot::Slot;
use crate::{Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes the edge with which `by` has answered in the running layer of `leaf`, and gives its
    /// cause. It leaves in `reply` the rarer ones: all but `goto`, `push`, `reset` and a plain `pop`.
    ///
    /// This is inlined so that a caller which knows the two states leaves the optimizer what one
    /// would write by hand.
    #[inline(always)]
    pub fn step_in_place<E>(
        &mut self,
        leaf: M::Id,
        by: M::Id,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Option<Cause> {
        let step = Unfinished(self);
        let cause = match reply {
            Reply::Entering(origin, route, target) => {
                step.0.enter(&step.0.top_layer(leaf), by, *route, target, hooks);
                if M::REPORTED {
                    step.0.report(*origin, route.verb.step(), route.edge, leaf, step.0.id(), hooks);
                }
                Some(origin.cause)
            }
            Reply::Taking(origin, edge, Action::Pop) if M::PUSHES => {
                step.0.pop(&step.0.top_layer(leaf), by, hooks);
                if M::REPORTED {
                    step.0.report(*origin, Step::Pop, *edge, leaf, step.0.id(), hooks);
                }
                step.0.resume(if M::NESTED { step.0.covered() } else { 0 }, hooks);
                Some(origin.cause)
            }
            Reply::Taking(..) | Reply::None => None,
        };
        step.finish();
        cause
    }

    /// The same, for a caller that knows neither state.
    #[inline]
    pub fn step_on_top<E>(
        &mut self,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Option<Cause> {
        let (Reply::Entering(origin, ..) | Reply::Taking(origin, ..)) = reply else { return None };
        let by = origin.by?;
        self.step_in_place(if M::NESTED { self.top.id() } else { by }, by, reply, hooks)
    }

    /// Takes whichever edge `reply` holds, up to its `on_change`.
    pub(super) fn step_by_any_edge<E>(
        &mut self,
        layer: &Layer<M::Id>,
        by: M::Id,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) {
        match reply {
            Reply::Entering(_, route, target) => {
                self.enter(layer, by, route_from::<M>(by, route.verb, target.id()), target, hooks);
            }
            Reply::Taking(.., Action::Pop | Action::PopWith(_)) => self.pop(layer, by, hooks),
            Reply::Taking(.., Action::Quit(_)) => self.exit_down_to(0, hooks),
            Reply::Taking(.., Action::Convert(_, payload, convert)) => {
                let payload = payload.take();
                self.convert(layer, by, |source| convert(source, payload), hooks);
            }
            Reply::None => {}
        }
    }

    /// A `goto`, `push` or `reset`.
    #[inline(always)]
    fn enter<E>(
        &mut self,
        layer: &Layer<M::Id>,
        by: M::Id,
        route: Route,
        target: &mut Slot<M>,
        hooks: &mut impl Driver<M, E>,
    ) {
        match route.verb {
            Verb::Goto => {
                self.tell_top(Moment::Exit, hooks);
                if M::NESTED {
                    self.top.clear();
                    let left = layer.start + route.shared as usize;
                    self.exit_parents(layer, left, hooks);
                    if let Standing::Paused = layer.standing {
                        self.resume(layer.start, hooks);
                    }
                    if route.shared < route.parents {
                        self.enter_parents(target.id(), layer.start, left, hooks);
                    }
                }
            }
            Verb::Push => {
                if let Standing::Running = layer.standing {
                    self.tell_top(Moment::Pause, hooks);
                    if M::NESTED {
                        self.pause_parents(layer, hooks);
                    }
                }
                self.top.move_state_to(self.below.grow(layer.last));
                if M::NESTED && route.parents > 0 {
                    self.enter_parents(target.id(), layer.end(), layer.end(), hooks);
                }
            }
            Verb::Reset => {
                self.exit_down_to(0, hooks);
                self.enter_parents(target.id(), 0, 0, hooks);
            }
        }
        target.move_to(&mut self.top);
        if M::REMEMBERS {
            self.remember(self.below.count(), hooks);
        }
        self.tell_top(Moment::Enter, hooks);
        if M::NESTED && route.has_children {
            self.enter_children(self.top.id(), Some(by), hooks);
        }
    }

    /// Leaves the layer under this one on top, still paused.
    #[inline(always)]
    fn pop<E>(&mut self, layer: &Layer<M::Id>, by: M::Id, hooks: &mut impl Driver<M, E>) {
        if layer.start == 0 {
            underflow(by);
        }
        self.tell_top(Moment::Exit, hooks);
        if M::NESTED {
            self.top.clear();
            self.exit_parents(layer, layer.start, hooks);
        }
        self.uncover(layer.start - 1);
    }

    /// A `goto` whose target is built from its source, straight after that has exited.
    fn convert<E>(
        &mut self,
        layer: &Layer<M::Id>,
        by: M::Id,
        convert: impl FnOnce(M) -> M,
        hooks: &mut impl Driver<M, E>,
    ) {
        let source = layer.start + level::<M>(by);
        self.exit_down_to(source + 1, hooks);
        let (state, parents) = self.split_mut(source);
        hooks.lifecycle(Moment::Exit, state, parents);
        // The top slot stays vacant, so `enter` goes on with the parents.
        let target = &mut Slot::Full(convert(self.remove()));
        self.enter(
            &Layer { leaf: by, last: source, ..*layer },
            by,
            route_from::<M>(by, Verb::Goto, target.id()),
            target,
            hooks,
        );
    }

    /// Takes the highest state off, and leaves the top slot vacant.
    fn remove(&mut self) -> M {
        self.fill_top();
        let Slot::Full(state) = mem::replace(&mut self.top, Slot::Vacant) else { unreachable!() };
        state
    }
}

/// The route of a step whose source may not have been known at compile time.
pub(super) fn route_from<M: Machine>(source: M::Id, verb: Verb, target: M::Id) -> Route {
    Route::new::<M>(NO_EDGE, Some(source.index()), verb, target.index())
}

#[cold]
fn underflow(popper: impl StateId) -> ! {
    panic!(
        "state stack underflow: `{popper}` popped with nothing under it; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
