//! The steps that one answer leads to in the same call: by `receive`, and then by decisions.

use core::ops::Range;

use super::layer::Layer;
use super::{Below, Round, Stack};
use crate::driver::Driver;
use crate::reply::{Cause, Reply};
use crate::{Machine, QuitsWith, Status};

/// Where the steps of one call have led so far.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Chain {
    /// The states that the update in progress has yet to reach.
    pub round: Round,
    /// A state of the layer whose turn it is. `None` stands for the top layer.
    pub(super) covered: Option<usize>,
    pub(super) has_changed: bool,
    /// Whether the last step entered that layer, as a `pop` does not.
    pub has_entered: bool,
    /// How many of the steps were decisions.
    pub(super) decisions: u8,
}

impl Chain {
    /// For an answer of the top layer, or of `any(..)`.
    pub const NEW: Self = Self::during(Round::OVER, None);

    /// For an answer of the state at `index`, or else of `any(..)`, in the course of `round`.
    #[inline]
    pub const fn during(round: Round, index: Option<usize>) -> Self {
        Self { round, covered: index, has_changed: false, has_entered: false, decisions: 0 }
    }

    /// Whether the layer that the steps have led to can take its own in place.
    #[inline(always)]
    pub fn is_on_top(&self) -> bool {
        self.covered.is_none()
    }

    /// The status of a call that ends here, if the machine has not quit.
    #[inline(always)]
    pub fn status<T>(&self) -> Status<T> {
        if self.has_changed { Status::Changed } else { Status::Stayed }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, cause: Cause, has_entered: bool) {
        self.has_changed = true;
        self.has_entered = has_entered;
        self.decisions += cause.is_decision() as u8;
    }
}

impl<M: Machine, B: Below<M>> Stack<M, B> {
    /// Takes the edge in `reply`, unless that was `stepped` along in place, for that cause.
    #[inline(always)]
    pub fn take<T, E>(
        &mut self,
        chain: &mut Chain,
        stepped: Option<Cause>,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        match (stepped, &reply) {
            (Some(cause), _) => {
                chain.count(cause, matches!(reply, Reply::Entering(..)));
                Ok(Status::Changed)
            }
            (None, Reply::None) => Ok(Status::Stayed),
            (None, _) => self.take_apart(chain, reply, hooks),
        }
    }

    /// Hands the rare path copies, so that the common one can keep its own in registers.
    #[inline]
    fn take_apart<T, E>(
        &mut self,
        chain: &mut Chain,
        reply: &mut Reply<M>,
        hooks: &mut impl Driver<M, E>,
    ) -> Result<Status<T>, E>
    where
        M: QuitsWith<T>,
    {
        let mut copy = *chain;
        let mut moved = Reply::None;
        reply.move_to(&mut moved);
        let quit = self.take_anywhere(&mut copy, &mut moved, hooks);
        *chain = copy;
        Ok(quit?.map_or(Status::Changed, |output| Status::Quit(M::unpack(output))))
    }

    /// The layer that the steps of `chain` have led to.
    pub(super) fn reached(&self, chain: &Chain) -> Layer<M::Id> {
        self.layer(chain.covered.unwrap_or(self.below.count()))
    }

    /// The indices of the layer reached, of which there are none after a `quit`.
    #[inline]
    pub fn layer_reached(&self, chain: &Chain) -> Range<usize> {
        match chain.covered {
            Some(_) => {
                let layer = self.reached(chain);
                layer.start..layer.end()
            }
            None => self.covered()..self.depth(),
        }
    }

    /// The index of the leaf of the layer reached.
    #[inline]
    pub fn leaf_reached(&self, chain: &Chain) -> Option<usize> {
        match chain.covered {
            None if self.top.state().is_some() => Some(self.below.count()),
            covered => covered,
        }
    }
}
