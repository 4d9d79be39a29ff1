//! The layers of `any(push(..))`, which steps beneath them leave standing.

use statemachine::Step;

use super::steps::Outcome;
use super::{Model, Taking};
use crate::case::Case;
use crate::script::{Fault, Script};
use crate::spec::Edge;

impl Model {
    /// Whether `apply` takes this edge of `any(..)` for the top state.
    pub(super) fn allows_any(&mut self, edge: Edge) -> bool {
        let overlay = self.first_overlay(0);
        if let Edge::Push(target) = edge {
            let stands = self.spec.holds_overlay(&self.stack, target);
            self.meet_if(stands, Case::OverlayRefused);
            self.meet_if(!stands && overlay.is_some(), Case::OverlayOnOverlay);
            return !stands;
        }
        let under_overlays = self.stack[overlay.unwrap_or(self.stack.len()) - 1];
        let is_allowed = self.spec.shares(under_overlays.name, edge);
        self.meet_if(!is_allowed, Case::AnyEdgeMissing);
        self.meet_if(!is_allowed && overlay.is_some(), Case::ResetRefusedUnderOverlay);
        is_allowed
    }

    /// Takes one step, with the overlays above it set aside.
    pub(super) fn step_under_overlays(
        &mut self,
        taking: Taking,
        script: &mut Script,
    ) -> Result<Outcome, Fault> {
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
        let outcome = self.step(taking, paused, script);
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
