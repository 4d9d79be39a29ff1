//! What each kind of step does to the stack, and the order of its hooks up to `on_change`.
//!
//! The layer that takes the edge is on top by now.

use core::mem::{ManuallyDrop, replace};

use super::below::overflow;
use super::place::{Place, Standing};
use super::report::Taken;
use super::slot::Unfinished;
use super::{Below, Slot, Stack, lenders, level, node};
use crate::__private::off_the_graph;
use crate::action::Verb;
use crate::driver::Driver;
use crate::{Machine, StateId, Step};

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes a `goto`, `push` or `reset` to `target`.
    ///
    /// The target goes no further than this function, since a debug build copies it at each call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<P: Place<M>, E>(
        &mut self,
        place: P,
        verb: Verb,
        target: M,
        hooks: &mut impl Driver<M, E>,
    ) {
        // Checked again later. A panic from here needs no cleanup, which would slow every frame.
        if const { !cfg!(debug_assertions) } && verb == Verb::Push && self.below.count() >= B::ROOM
        {
            overflow();
        }
        let step = Unfinished(self);
        // Only these ask which state it is, and a debug build pays for the answer.
        let id =
            if const { M::NESTED || M::REPORTED } { target.id() } else { const { M::Id::ALL[0] } };
        let mut may_have_children = false;
        let top = 'placed: {
            if let Slot::Full(top) = &mut step.0.top {
                // Where no parent comes between them, the target can take over the slot at once.
                if let Verb::Push = verb {
                    if P::RUNNING || place.standing() == Standing::Running {
                        call!(hooks.pause(top), lenders(top, &mut step.0.below));
                    }
                    if const { !M::MOVES_BY_VARIANT && !M::NESTED && !M::BULKY } {
                        *step.0.below.grow(step.0.below.count()) = Slot::Full(replace(top, target));
                        break 'placed top;
                    }
                } else {
                    call!(hooks.exit(top), lenders(top, &mut step.0.below));
                    if let Verb::Goto = verb {
                        if const { !M::MOVES_BY_VARIANT }
                            && (P::STAYS_BESIDE || place.is_beside(id))
                        {
                            *top = target;
                            break 'placed top;
                        }
                    }
                }
            }
            step.0.change_parents(place, verb, id, hooks);
            if M::MOVES_BY_VARIANT {
                target.unwrap_into(&mut step.0.top);
            } else {
                step.0.top = Slot::Full(target);
            }
            may_have_children = true;
            let Slot::Full(top) = &mut step.0.top else { off_the_graph() };
            top
        };
        call!(hooks.enter(top), lenders(top, &mut step.0.below));
        if M::NESTED && may_have_children {
            step.0.enter_children(id, hooks);
        }
        if const { P::RUNNING && M::REPORTED } {
            let (origin, from) = (place.origin(), place.leaf());
            let taken = Taken { step: verb.step(), origin, from, target: Some(id), edge: None };
            step.0.report(taken, step.0.id(), hooks);
        }
        let _finished = ManuallyDrop::new(step);
    }

    /// Does all that lies between the hook of the old top state and that of the new one.
    #[inline(always)]
    fn change_parents<P: Place<M>, E>(
        &mut self,
        place: P,
        verb: Verb,
        id: M::Id,
        hooks: &mut impl Driver<M, E>,
    ) {
        let start = place.start(&self.below);
        let (start, index) = match verb {
            Verb::Goto => {
                let kept = start + shared_parents::<M>(place.origin().by, id);
                self.exit_parents(place, start, kept, hooks);
                if const { !P::RUNNING } && place.standing() == Standing::Paused {
                    self.resume(start, hooks);
                }
                (start, kept)
            }
            Verb::Push => {
                let top = start + level::<M>(place.leaf());
                if M::NESTED && place.standing() == Standing::Running {
                    self.pause(start..top, hooks);
                }
                self.vacate(top);
                (top + 1, top + 1)
            }
            Verb::Reset => {
                self.drop_top();
                self.exit_down_to(0, hooks);
                (0, 0)
            }
        };
        if M::NESTED {
            self.enter_parents(id, start, index, hooks);
        }
    }

    /// Takes a `pop` without a value, in the running layer.
    #[inline]
    pub fn leave<P: Place<M>, E>(&mut self, place: P, hooks: &mut impl Driver<M, E>) {
        let start = if M::NESTED { place.start(&self.below) } else { self.below.count() };
        if start == 0 || start > B::ROOM {
            underflow(place.origin().by);
        }
        let step = Unfinished(self);
        step.0.pop(place, start, hooks);
        if M::REPORTED {
            let (origin, from) = (place.origin(), place.leaf());
            let taken = Taken { step: Step::Pop, origin, from, target: None, edge: None };
            step.0.report(taken, step.0.id(), hooks);
        }
        step.0.resume(if M::NESTED { step.0.covered() } else { 0 }, hooks);
        let _finished = ManuallyDrop::new(step);
    }

    /// Exits the layer, which begins at `start`, and leaves the one under it on top, still paused.
    #[inline(always)]
    pub(super) fn pop<P: Place<M>, E>(
        &mut self,
        place: P,
        start: usize,
        hooks: &mut impl Driver<M, E>,
    ) {
        if let Slot::Full(top) = &mut self.top {
            call!(hooks.exit(top), lenders(top, &mut self.below));
        }
        if M::NESTED {
            self.exit_parents(place, start, start, hooks);
        }
        self.uncover(start - 1);
    }

    /// Drops the top state, and exits the parents of its layer at `start` from `kept` upward.
    #[inline(always)]
    fn exit_parents<P: Place<M>, E>(
        &mut self,
        place: P,
        start: usize,
        kept: usize,
        hooks: &mut impl Driver<M, E>,
    ) {
        if M::BULKY {
            self.drop_top()
        } else {
            self.top = Slot::Vacant
        }
        let parents = node(place.leaf()).ancestors();
        let mut index = if P::RUNNING { start + parents.len() } else { self.below.count() };
        while index > kept {
            index -= 1;
            // This always holds. Saying so spares the optimizer a match on every state.
            if const { P::KNOWN && !cfg!(debug_assertions) } {
                let state = self.below.slots()[index].state();
                if state.map(|state| state.id().index()) != Some(parents[index - start]) {
                    off_the_graph();
                }
            }
            self.exit_below(index, hooks);
        }
    }
}

/// How many of the target's parents are the source or its parents, and so outlast a `goto`.
#[inline(always)]
pub(super) fn shared_parents<M: Machine>(source: M::Id, target: M::Id) -> usize {
    let (ours, theirs) = (node(source).ancestors(), node(target).ancestors());
    let mut shared = 0;
    while shared < ours.len() && shared < theirs.len() && ours[shared] == theirs[shared] {
        shared += 1;
    }
    let is_descendant = shared < theirs.len() && theirs[shared] == source.index();
    shared + is_descendant as usize
}

#[cold]
pub(super) fn underflow(popper: impl StateId) -> ! {
    panic!(
        "state stack underflow: `{popper}` popped with nothing under it; \
         declare edges in `#[state(..)]`, and do not implement the `Can..` traits by hand"
    )
}
