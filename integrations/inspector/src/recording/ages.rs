//! How long each state has been on a stack, and whether its timer's last check still holds.

use std::iter;
use std::ops::Range;

use statemachine::observe::TimerCheck;
use statemachine::{Change, Graph, Step};

use super::Millis;
use crate::feed::Stack;

#[derive(Clone)]
pub struct AgedStack {
    /// The topmost states, bottom first.
    pub states: Box<[Aged]>,
    /// How many more lie under them.
    pub hidden: usize,
}

#[derive(Clone, Copy)]
pub struct Aged {
    pub state: u16,
    pub since: Millis,
    /// Whether it was entered at `since`, or only found there then.
    pub was_entered: bool,
    /// How many of the latest steps have left its timer alone.
    calm_steps: u16,
}

impl Aged {
    fn found(state: u16, at: Millis) -> Self {
        Self { state, since: at, was_entered: false, calm_steps: 0 }
    }
}

impl AgedStack {
    /// A stack whose past is not known.
    pub fn found(stack: Stack, at: Millis) -> Self {
        let states = stack.states().iter().map(|&state| Aged::found(state, at));
        Self { states: states.collect(), hidden: stack.hidden() }
    }

    /// This stack, as a rollback brings it back. Nobody knows how old its states were when copied.
    pub fn restored(&self, at: Millis) -> Self {
        let states = self.states.iter().map(|&it| Aged { since: at, was_entered: false, ..it });
        Self { states: states.collect(), hidden: self.hidden }
    }

    /// What `change` made of `old`, if that is known, by leaving `stack`.
    pub fn after(
        old: Option<&Self>,
        graph: &Graph,
        change: Change<u16>,
        stack: Stack,
        at: Millis,
    ) -> Self {
        let entered = entered(graph, change, stack.states());
        let states = stack.states().iter().enumerate().map(|(index, &state)| {
            if entered.contains(&index) {
                return Aged { was_entered: change.cause != "reenter", ..Aged::found(state, at) };
            }
            let Some(aged) = old.and_then(|old| old.find(state, stack.hidden() + index)) else {
                return Aged::found(state, at);
            };
            let has_fired = change.cause == "after" && change.by == Some(state);
            let is_calm = !has_fired && old.is_some_and(|old| old.only(state).is_some());
            Aged { calm_steps: if is_calm { aged.calm_steps.saturating_add(1) } else { 0 }, ..aged }
        });
        Self { states: states.collect(), hidden: stack.hidden() }
    }

    /// Whether `change` could have made `stack` of this one.
    pub fn can_become(&self, graph: &Graph, change: Change<u16>, stack: Stack) -> bool {
        let has = |state| self.hidden > 0 || self.states.iter().any(|it| it.state == state);
        let entered = entered(graph, change, stack.states());
        let mut stayed = stack.states().iter().enumerate().filter(|it| !entered.contains(&it.0));
        match change.from {
            Some(from) => has(from) && stayed.all(|(_, &state)| has(state)),
            None if change.cause == "reenter" => self.is(stack),
            None => self.states.is_empty(),
        }
    }

    pub fn is(&self, stack: Stack) -> bool {
        let states = self.states.iter().map(|aged| &aged.state);
        self.hidden == stack.hidden() && states.eq(stack.states())
    }

    /// Whether `check` was of a timer that is on this stack, and has not begun again since.
    pub fn bears_out(&self, check: &TimerCheck) -> bool {
        self.only(check.state).is_some_and(|aged| check.steps_since <= aged.calm_steps)
    }

    /// A check names only its state, so it tells nothing of one that is on the stack twice.
    fn only(&self, state: u16) -> Option<&Aged> {
        let mut all = self.states.iter().filter(|aged| aged.state == state);
        all.next().filter(|_| all.next().is_none())
    }

    /// A step beneath `state` may have moved it away from `height`.
    fn find(&self, state: u16, height: usize) -> Option<Aged> {
        let in_place = self.states.get(height.checked_sub(self.hidden)?);
        let mut candidates = in_place.into_iter().chain(self.states.iter().rev());
        candidates.find(|aged| aged.state == state).copied()
    }
}

/// Where on `stack` the states lie that `change` entered. Comparing stacks would not show a state
/// that was left and entered anew.
fn entered(graph: &Graph, change: Change<u16>, stack: &[u16]) -> Range<usize> {
    let Some(to) = stack.iter().rposition(|&state| Some(state) == change.to) else { return 0..0 };
    let layer = with_parents(graph, stack[to].into()).count();
    let count = match change.step {
        Step::Start => return 0..stack.len(),
        Step::Pop => 0,
        Step::Goto => layer - parents_kept(graph, change),
        _ => layer,
    };
    (to + 1).saturating_sub(count)..to + 1
}

/// A goto keeps those of its target's parents that are its source, or parents of that too.
fn parents_kept(graph: &Graph, goto: Change<u16>) -> usize {
    let target = goto.edge.and_then(|edge| graph.edges()[edge].to());
    let (Some(source), Some(target)) = (goto.by.or(goto.from), target) else { return 0 };
    let is_shared = |parent: &usize| with_parents(graph, source.into()).any(|it| it == *parent);
    with_parents(graph, target).skip(1).filter(is_shared).count()
}

fn with_parents(graph: &Graph, state: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(state), |&state| graph.states()[state].parent())
}
