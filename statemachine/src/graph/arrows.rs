//! What both kinds of diagram draw.

use core::fmt::{self, Display};

use super::{Edge, Graph, TriggerKind};
use crate::Step;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    State(usize),
    AnyState,
    Quit,
}

pub(super) struct Arrow {
    pub from: End,
    pub to: End,
    pub edge: Edge,
}

impl Graph {
    /// The states that `edge` leads to: its target, or for a `pop` each state whose push it can
    /// answer.
    pub fn targets(&self, edge: &Edge) -> impl Iterator<Item = usize> + use<> {
        let states = self.states;
        let popper = edge.from.filter(|_| edge.step == Step::Pop);
        let pushers = popper.into_iter().flat_map(move |popper| {
            (0..states.len()).filter(move |&pusher| states[pusher].is_covered_by(popper))
        });
        pushers.chain(edge.to)
    }

    /// An arrow for each edge; for a pop, one to each state whose push it can answer, or to any
    /// state from an overlay.
    pub(super) fn arrows(&self) -> impl Iterator<Item = Arrow> {
        let states = self.states;
        self.edges.iter().flat_map(move |&edge| {
            let popper = edge.from.filter(|_| edge.step == Step::Pop);
            let quit = (edge.step == Step::Quit).then_some(End::Quit);
            let overlay = popper.and_then(|popper| states[popper].overlay).map(|_| End::AnyState);
            let from = edge.from.map_or(End::AnyState, End::State);
            let ends = self.targets(&edge).map(End::State).chain(quit).chain(overlay);
            ends.map(move |to| Arrow { from, to, edge })
        })
    }

    pub(super) fn initial_states(&self) -> impl Iterator<Item = End> {
        (0..self.states.len()).filter(|&index| self.states[index].initial).map(End::State)
    }

    pub(super) fn has_any_edges(&self) -> bool {
        self.edges.iter().any(|edge| edge.from.is_none())
    }
}

impl Arrow {
    /// `push`, `pop(Choice)`, `pop after 2.0` and the like. A plain `goto` goes without saying.
    pub fn label(&self, escape: Escape) -> Option<impl Display> {
        let Edge { step, payload, trigger, .. } = self.edge;
        let escaped = |text| Escaped { text, escape };
        let step = (step != Step::Goto || payload.is_some()).then_some(step);
        let label = Label {
            step,
            payload: payload.map(escaped),
            trigger: trigger.map(|it| (it.kind, escaped(it.text))),
        };
        (step.is_some() || trigger.is_some()).then_some(label)
    }
}

struct Label {
    step: Option<Step>,
    payload: Option<Escaped>,
    trigger: Option<(TriggerKind, Escaped)>,
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.step.iter().try_for_each(|step| write!(f, "{step}"))?;
        self.payload.iter().try_for_each(|payload| write!(f, "({payload})"))?;
        let space = if self.step.is_some() { " " } else { "" };
        self.trigger.iter().try_for_each(|(kind, text)| write!(f, "{space}{kind} {text}"))
    }
}

/// Writes a character so that a diagram shows it, and does not interpret it.
pub(super) type Escape = fn(char, &mut fmt::Formatter<'_>) -> fmt::Result;

/// The user's text, in a diagram.
pub(super) struct Escaped {
    pub text: &'static str,
    pub escape: Escape,
}

impl Display for Escaped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.chars().try_for_each(|c| (self.escape)(if c.is_control() { ' ' } else { c }, f))
    }
}
