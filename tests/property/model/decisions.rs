//! Who is asked to `decide`, and how one step leads to the next within a call.

use std::ops::Range;

use statemachine::{Status, Step};

use super::steps::Outcome;
use super::{Model, Stepped, Taking};
use crate::case::Case;
use crate::script::{Fault, Reply, Script};
use crate::spec::Flag;
use crate::trace::Hook;

impl Model {
    /// Takes a step, and all that follow from it.
    pub(super) fn take(&mut self, taking: Taking, script: &mut Script) -> Stepped {
        let layer = match self.step_under_overlays(taking, script)? {
            Outcome::Quit(output) => return Ok(Status::Quit(output)),
            Outcome::Answered(next) => return self.take(next, script),
            Outcome::Arrived(layer) => layer,
        };
        let decision = self.decide(layer, script);
        self.meet_if(decision.is_err(), Case::DecideFailsAfterStep);
        let Some(next) = decision? else {
            return Ok(Status::Changed);
        };
        self.meet(Case::DecidesAfter(taking.edge.step()));
        self.meet_if(taking.cause == "receive", Case::DecidesAfterReceiveTakesEdge);
        self.meet_if(taking.cause == "decide", Case::DecidesAfterDecision);
        self.meet_if(next.at < self.covered(), Case::PausedLayerDecides);
        let is_uncovered = taking.edge.step() == Step::Pop && next.edge.step() == Step::Push;
        self.meet_if(is_uncovered, Case::DecidesToPushAgain);
        self.take(next, script)
    }

    pub(super) fn decide_by_hand(&mut self, script: &mut Script) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let Some(taking) = self.decide(self.covered()..self.stack.len(), script)? else {
            return Ok(Status::Stayed);
        };
        self.meet(Case::DecidesByHand);
        self.take(taking, script)
    }

    /// Asks `states` in turn, until one takes an edge.
    pub(super) fn decide(
        &mut self,
        states: Range<usize>,
        script: &mut Script,
    ) -> Result<Option<Taking>, Fault> {
        for at in states.clone() {
            let name = self.stack[at].name;
            if self.decided.contains(name) {
                self.meet(Case::NotAskedTwice);
            } else if self.has(at, Flag::Decides)
                && let Reply::Take(edge, mark) = self.ask(Hook::Decide, at, script)?
            {
                self.meet_if(at + 1 < states.end, Case::ParentDecidesFirst);
                self.decided.insert(name);
                return Ok(Some(Taking::new(at, edge, mark, "decide")));
            }
        }
        Ok(None)
    }
}
