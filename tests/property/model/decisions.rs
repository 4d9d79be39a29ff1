//! Who is asked to decide, and how one step leads to the next within a call.

use std::ops::Range;

use statemachine::{Status, Step};

use super::steps::Outcome;
use super::triggers::Moment;
use super::{Asked, Model, Stepped, Taking};
use crate::case::Case;
use crate::script::Reply;
use crate::spec::{Edge, Flag};
use crate::subject::Abort;
use crate::trace::{Entry, Hook};

const MOST_DECISIONS: usize = 64;

impl Model {
    /// Takes a step, and all that follow from it.
    pub(super) fn take(&mut self, first: Taking) -> Stepped {
        let mut taking = first;
        let mut deciders = Vec::new();
        let layer = loop {
            if taking.is_decision() {
                let decider = self.stack[taking.at].name;
                self.meet_if(deciders.contains(&decider), Case::DecidesAgain);
                deciders.push(decider);
            }
            let layer = match self.step_under_overlays(taking)? {
                Outcome::Quit(output) => return Ok(Status::Quit(output)),
                Outcome::Arrived(layer) => layer,
                Outcome::Answered(next) => {
                    taking = next;
                    continue;
                }
            };
            if deciders.len() == MOST_DECISIONS {
                self.meet(Case::NeverSettles);
                break if cfg!(debug_assertions) { Err(Abort::Unsettled) } else { Ok(layer) }?;
            }
            let decision = self.ask_on_arrival(layer.clone());
            self.meet_if(decision.is_err(), Case::DecideFailsAfterStep);
            let Some(next) = decision? else { break layer };
            self.meet_sequel(taking, next);
            taking = next;
        };
        if taking.edge.step() != Step::Pop {
            self.draw_durations(layer.clone());
        }
        if let Some(spare) = first.spare {
            self.offer(spare, layer, !deciders.is_empty());
        }
        Ok(Status::Changed)
    }

    fn meet_sequel(&mut self, taken: Taking, next: Taking) {
        self.meet(Case::DecidesAfter(taken.edge.step()));
        self.meet_if(taken.cause == "receive", Case::DecidesAfterReceiveTakesEdge);
        self.meet_if(taken.is_decision(), Case::DecidesAfterDecision);
        self.meet_if(next.at < self.covered(), Case::PausedLayerDecides);
        self.meet_if(next.cause == "when", Case::WhenOnArrival);
        let is_uncovered = taken.edge.step() == Step::Pop && next.edge.step() == Step::Push;
        self.meet_if(is_uncovered, Case::DecidesToPushAgain);
    }

    pub(super) fn decide_by_hand(&mut self) -> Stepped {
        if !self.is_running() {
            return Ok(Status::Stopped);
        }
        let Some(taking) = self.ask_on_arrival(self.covered()..self.stack.len())? else {
            return Ok(Status::Stayed);
        };
        self.meet(Case::DecidesByHand);
        self.take(taking)
    }

    /// Asks `any(..)`, then the states of `layer` in turn, and then the pushes of `any(..)`.
    fn ask_on_arrival(&mut self, layer: Range<usize>) -> Asked {
        if let Some(taking) = self.ask_any_whens(Moment::Arrival, |it| !it.pushes())? {
            return Ok(Some(taking));
        }
        for at in layer.clone() {
            let push_is_wanted = self.any_wants_push();
            if let Some(taking) = self.decide(at, Moment::Arrival)? {
                self.meet_if(at + 1 < layer.end, Case::ParentDecidesFirst);
                self.meet_if(push_is_wanted, Case::AnyPushWaitsForDecisions);
                return Ok(Some(taking));
            }
        }
        self.ask_any_whens(Moment::Arrival, |it| it.pushes())
    }

    /// Asks a state's `decide`, and then its `when`s.
    pub(super) fn decide(&mut self, at: usize, moment: Moment) -> Asked {
        if self.has(at, Flag::Decides)
            && let Reply::Take(edge, mark) = self.ask(Hook::Decide, at)?
        {
            if !self.is_already_so(at, edge) {
                return Ok(Some(Taking::new(at, edge, mark, "decide")));
            }
            let unused = edge.target().map(|target| self.spec.label(target, mark));
            self.trace.extend(unused.map(Entry::Dropped));
        }
        self.ask_whens(at, moment)
    }

    fn is_already_so(&mut self, at: usize, edge: Edge) -> bool {
        match edge {
            Edge::Push(target) => {
                let lies_above = self.stack[at + 1..].iter().any(|state| state.name == target);
                self.meet_if(lies_above, Case::DecidedPushStands);
                lies_above
            }
            Edge::Goto(target) if self.is_active_descendant(target, at) => {
                let has_data = self.spec.state(target).has_data();
                self.meet_if(has_data, Case::DecidedChildWithFieldsRestarts);
                self.meet_if(!has_data, Case::DecidedChildStands);
                !has_data
            }
            _ => false,
        }
    }
}
