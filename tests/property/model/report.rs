//! What `on_change` hears of a step, and which declared edge that names.

use super::{Model, Taking};
use crate::case::Case;
use crate::spec::{Edge, StateSpec};
use crate::trace::{Changed, Declared};

impl Model {
    /// What `on_change` will hear, but for where the step leads.
    pub(super) fn describe(&mut self, taking: Taking) -> Changed {
        let Taking { at, edge, cause, is_any_state, trigger, .. } = taking;
        let (state, any, layer) = (self.state(at), &self.spec.any, self.layer(at));
        self.meet_if(at + 1 < layer.end, Case::ParentTakesEdge);

        let taker = if is_any_state { any } else { state };
        self.edges_taken.insert((taker.name, edge));
        self.triggers_fired.extend(trigger.map(|trigger| (taker.name, trigger.rank)));

        let owner = match (trigger, is_any_state) {
            (Some(_), true) => None,
            (Some(_), false) => Some(state),
            (None, true) => {
                self.meet_if(state.repeats(edge), Case::AnyStateSkipsOwnEdge);
                self.second_hit(edge)
            }
            (None, false) => self.declares(state, edge).then_some(state),
        };
        let named = trigger.or_else(|| owner.unwrap_or(any).stand_in_for(edge));
        if trigger.is_none() && owner.unwrap_or(any).first_trigger_for(edge).is_some() {
            let case = match named {
                Some(_) => Case::HookTakesTriggersEdge,
                None => Case::PlainEdgeGoesBeforeTriggers,
            };
            self.meet(case);
        }

        let declared = Declared {
            step: edge.step(),
            from: owner.map(|owner| owner.name),
            to: edge.target(),
            popped: edge.popped(),
            trigger: named.map(|trigger| (trigger.kind(), trigger.rank)),
        };
        Changed {
            step: edge.step(),
            from: Some(self.stack[layer.end - 1].name),
            to: None,
            by: (!is_any_state).then_some(state.name),
            edge: Some(declared),
            cause,
            triggered: trigger.is_some(),
        }
    }

    /// Whether an edge that `state` takes is its own, and not that of `any(..)`.
    fn declares(&mut self, state: &StateSpec, edge: Edge) -> bool {
        if !self.spec.is_in_any(state.name, edge) {
            return true;
        }
        let is_own = state.repeats(edge) || state.first_trigger_for(edge).is_some();
        self.meet(if is_own { Case::OwnEdgeGoesBeforeAny } else { Case::StateTakesEdgeOfAny });
        is_own
    }
}
