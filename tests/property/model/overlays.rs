//! The layers of `any(push(..))`, which steps beneath them leave standing.

use statemachine::Step;

use super::steps::Outcome;
use super::{Model, Taking};
use crate::case::Case;
use crate::script::Fault;
use crate::spec::{Edge, StateSpec};

impl Model {
    /// The step that `apply` takes for this edge of `any(..)`, unless it refuses.
    pub(super) fn taking_by_any(&mut self, edge: Edge, mark: u32) -> Option<Taking> {
        let top = self.stack.len().checked_sub(1)?;
        let by = |at| Taking { is_any_state: true, ..Taking::new(at, edge, mark, "apply") };
        let is_under_overlay = self.first_overlay(0).is_some();
        if let Edge::Push(target) = edge {
            let stands = self.spec.holds_overlay(&self.stack, target);
            self.meet_if(stands, Case::OverlayRefused);
            self.meet_if(!stands && is_under_overlay, Case::OverlayOnOverlay);
            return (!stands).then(|| by(top));
        }
        if self.second_hit(edge).is_some() {
            self.meet(Case::SecondHit(edge.step()));
        } else if !self.spec.shares(self.stack[self.under_overlays()].name, edge) {
            self.meet(Case::AnyEdgeMissing);
            self.meet_if(is_under_overlay, Case::RefusedUnderOverlay);
            let target = self.spec.state(edge.target()?);
            self.meet_if(target.first_trigger_for(edge).is_some(), Case::TriggerIsNoSecondHit);
            return None;
        }
        let is_goto = edge.step() == Step::Goto;
        self.meet_if(is_goto && is_under_overlay, Case::AnyGotoUnderOverlay);
        Some(by(if is_goto { self.under_overlays() } else { top }))
    }

    /// The target of this edge of `any(..)`, if the machine is there and it has a plain edge to
    /// itself.
    pub(super) fn second_hit(&self, edge: Edge) -> Option<&'static StateSpec> {
        let target = self.spec.state(edge.target()?);
        let is_there = self.spec.is_within(self.stack[self.under_overlays()].name, target.name);
        let has_edge = target.edges.iter().any(|own| own.is_like(edge));
        (is_there && has_edge && target.stand_in_for(edge).is_none()).then_some(target)
    }

    /// The highest state that lies under all overlays.
    pub(super) fn under_overlays(&self) -> usize {
        self.first_overlay(0).unwrap_or(self.stack.len()) - 1
    }

    /// Takes one step, with the overlays above it set aside.
    pub(super) fn step_under_overlays(&mut self, taking: Taking) -> Result<Outcome, Fault> {
        let paused = taking.at < self.covered() || taking.cause == "receive";
        let layer_end = self.layer(taking.at).end;
        if let Some(overlay) = self.first_overlay(layer_end) {
            let step = taking.edge.step();
            self.meet(Case::UnderOverlay(step));
            if !matches!(step, Step::Reset | Step::Quit) {
                let top = self.stack[self.stack.len() - 1].name;
                self.meet_if(!self.spec.is_overlay(top), Case::OverlayKeepsItsPush);
                self.meet_if(layer_end < overlay, Case::LayersBetweenStepAndOverlay);
                self.meet_if(self.first_overlay(0) < Some(overlay), Case::OverlayStepsUnderOverlay);
                self.meet_if(taking.cause == "receive", Case::ReceivesUnderOverlay);
                self.set_aside = self.stack.split_off(overlay);
            }
        }
        let outcome = self.step(taking, paused);
        self.stack.append(&mut self.set_aside);
        outcome
    }

    pub(super) fn is_under_overlay(&self) -> bool {
        !self.set_aside.is_empty()
    }

    fn first_overlay(&self, from: usize) -> Option<usize> {
        (from..self.stack.len()).find(|&at| self.spec.is_overlay(self.stack[at].name))
    }
}
