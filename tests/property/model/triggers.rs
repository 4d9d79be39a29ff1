//! Lists of triggers: which one holds, and whether it takes a step.

use super::{Asked, Model, Taking};
use crate::case::Case;
use crate::script::Fault;
use crate::spec::{Edge, List, Number, StateSpec, Test, Trigger};
use crate::trace::Hook;

/// When a list of `when`s is asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    Arrival,
    Before(Hook),
}

impl Model {
    pub(super) fn ask_whens(&mut self, at: usize, moment: Moment) -> Asked {
        let whens = self.whens(self.state(at), at, moment);
        let mut holding = whens.into_iter().filter(|&when| self.holds(when, at));
        let (Some(when), next) = (holding.next(), holding.next()) else { return Ok(None) };
        let is_held =
            matches!(when.edge, Some(Edge::Goto(it)) if self.is_active_descendant(it, at));
        self.meet_if(is_held, Case::WhenHoldsChild);
        self.meet_if(is_held && next.is_some(), Case::HeldChildEndsList);
        if is_held || self.would_replace_cover(when, at, Case::WhenPushWaits) {
            return Ok(None);
        }
        self.meet_if(when.names_argument(), Case::WhenReadsArgument);
        self.fire(when, at)
    }

    /// The `when`s of `state` as far as the first that names a parameter which `moment` lacks.
    fn whens(&mut self, state: &StateSpec, at: usize, moment: Moment) -> Vec<Trigger> {
        let mut whens: Vec<_> = state.list(List::When).collect();
        if moment != Moment::Before(Hook::Update)
            && let Some(end) = whens.iter().position(|when| when.names_argument())
        {
            let mut unasked = whens.split_off(end).into_iter();
            let is_cut_off = unasked.any(|when| !when.names_argument() && self.holds(when, at));
            self.meet_if(is_cut_off, Case::WhensEndAtArgument);
        }
        whens
    }

    /// The first trigger of a list that holds.
    pub(super) fn first_holding(
        &self,
        state: &StateSpec,
        list: List,
        at: usize,
    ) -> Option<Trigger> {
        state.list(list).find(|&trigger| self.holds(trigger, at))
    }

    /// Asks the `on`s of a state for an update.
    pub(super) fn ask_update_ons(&mut self, hook: Hook, at: usize) -> Asked {
        let Some(on) = self.first_holding(self.state(at), List::On(hook), at) else {
            return Ok(None);
        };
        self.meet_if(on.edge.is_none(), Case::OnStaysInUpdate);
        if self.would_replace_cover(on, at, Case::UpdatePushWaits) {
            return Ok(None);
        }
        self.fire(on, at)
    }

    /// Whether `trigger` is a push that must wait, which is `case`.
    pub(super) fn would_replace_cover(&mut self, trigger: Trigger, at: usize, case: Case) -> bool {
        let cover = self.stack.get(self.layer(at).end).filter(|_| trigger.pushes());
        let Some(is_overlay) = cover.map(|cover| self.spec.is_overlay(cover.name)) else {
            return false;
        };
        self.meet(if is_overlay { Case::TriggerPushesUnderOverlay } else { case });
        !is_overlay
    }

    /// Asks those `when`s of `any(..)` that `is_asked` accepts.
    pub(super) fn ask_any_whens(&mut self, moment: Moment, is_asked: fn(Trigger) -> bool) -> Asked {
        // The edges of those that have held with their target on the stack.
        let mut standing: Vec<Edge> = Vec::new();
        for when in self.whens(&self.spec.any, 0, moment) {
            let Some(edge) = when.edge.filter(|_| is_asked(when) && self.holds(when, 0)) else {
                continue;
            };
            let follows_goto = standing.iter().any(|edge| !matches!(edge, Edge::Push(_)));
            if follows_goto && !when.pushes() {
                self.meet(Case::AnyWhenIsHidden);
            } else if edge.target().is_some_and(|target| self.topmost(target).is_some()) {
                self.meet(Case::AnyWhenFindsTarget);
                standing.push(edge);
            } else if let Some(taking) = self.fire_any(when)? {
                self.meet_if(follows_goto, Case::AnyPushIsNotHidden);
                self.meet_if(!follows_goto && !standing.is_empty(), Case::AnyPushHidesNothing);
                return Ok(Some(taking));
            }
        }
        Ok(None)
    }

    pub(super) fn any_wants_push(&self) -> bool {
        let mut whens = self.spec.any.list(List::When).take_while(|when| !when.names_argument());
        whens.any(|when| {
            matches!(when.edge, Some(Edge::Push(it)) if !self.spec.holds_overlay(&self.stack, it))
                && self.holds(when, 0)
        })
    }

    /// The step of a trigger in `any(..)` that holds, unless `apply` would refuse it.
    pub(super) fn fire_any(&mut self, trigger: Trigger) -> Asked {
        let Some(edge) = trigger.edge else { return Ok(None) };
        let Some(taking) = self.taking_by_any(edge, 0) else {
            self.meet(Case::AnyTriggerRefused);
            return Ok(None);
        };
        let fired = self.fire(trigger, taking.at)?;
        Ok(fired.map(|fired| Taking { is_any_state: true, ..fired }))
    }

    /// Evaluates the value of a trigger that holds. `stay` takes no step.
    pub(super) fn fire(&mut self, trigger: Trigger, at: usize) -> Asked {
        let Some(edge) = trigger.edge else { return Ok(None) };
        let mark = self.evaluate(trigger.value, at);
        self.meet_if(mark.is_err(), Case::ValueFails);
        let taking = Taking::new(at, edge, mark?, trigger.cause());
        Ok(Some(Taking { trigger: Some(trigger), ..taking }))
    }

    fn holds(&self, trigger: Trigger, at: usize) -> bool {
        trigger.condition.iter().all(|&test| match test {
            Test::Signal(number) => self.script.signal(number),
            Test::Is(number, wanted) => self.read(number, at) == wanted,
        })
    }

    /// The value of an expression that may change the context.
    fn evaluate(&mut self, number: Number, at: usize) -> Result<u32, Fault> {
        match number {
            Number::Drawn => Ok(self.script.draw()),
            Number::Tried => self.script.try_draw(),
            _ => Ok(self.read(number, at)),
        }
    }

    /// The value of an expression that only reads, in the attribute of the state at `at`.
    pub(super) fn read(&self, number: Number, at: usize) -> u32 {
        match number {
            Number::Fixed(number) => number,
            Number::Patience => self.script.patience,
            Number::Argument => self.argument,
            Number::DigitOf(name) => self.stack[self.in_scope(name, at)].digit(),
            Number::Drawn | Number::Tried => unreachable!("{number:?} changes the context"),
        }
    }
}
