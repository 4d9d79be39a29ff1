//! What both kinds of diagram draw.

use core::fmt::{self, Display, Write};

use super::{Edge, Graph};
use crate::Step;

#[derive(Clone, Copy)]
pub(super) enum End {
    State(&'static str),
    AnyState,
    Quit,
}

pub(super) struct Arrow {
    pub from: End,
    pub to: End,
    pub edge: Edge,
}

impl Graph {
    /// An arrow for each edge; for a pop, one to each state whose push it can answer.
    pub(super) fn arrows(&self) -> impl Iterator<Item = Arrow> {
        let states = self.states;
        let name = move |index: usize| End::State(states[index].name);
        self.edges.iter().flat_map(move |&edge| {
            let popper = edge.from.filter(|_| edge.step == Step::Pop);
            let pushers = popper.into_iter().flat_map(move |popper| {
                (0..states.len()).filter(move |&pusher| states[pusher].is_covered_by(popper))
            });
            let quit = (edge.step == Step::Quit).then_some(End::Quit);
            let from = edge.from.map_or(End::AnyState, name);
            let ends = pushers.chain(edge.to).map(name).chain(quit);
            ends.map(move |to| Arrow { from, to, edge })
        })
    }

    pub(super) fn has_any_edges(&self) -> bool {
        self.edges.iter().any(|edge| edge.from.is_none())
    }
}

impl Arrow {
    /// `push`, `pop(Choice)` and the like. A plain `goto` goes without saying.
    pub fn label(&self, escape: Escape) -> Option<impl Display> {
        let Edge { step, payload, .. } = self.edge;
        let payload = payload.map(|text| Escaped { text, escape });
        (step != Step::Goto || payload.is_some()).then_some(Label { step, payload })
    }
}

struct Label {
    step: Step,
    payload: Option<Escaped>,
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.payload {
            Some(payload) => write!(f, "{}({payload})", self.step),
            None => write!(f, "{}", self.step),
        }
    }
}

/// How a diagram language spells a character by its code.
#[derive(Clone, Copy)]
pub(super) struct Escape {
    pub prefix: &'static str,
    pub applies_to: fn(char) -> bool,
}

/// The user's text, written so that the diagram shows it and does not interpret it.
pub(super) struct Escaped {
    pub text: &'static str,
    pub escape: Escape,
}

impl Display for Escaped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.chars().try_for_each(|c| {
            if c.is_control() || (self.escape.applies_to)(c) {
                write!(f, "{}{};", self.escape.prefix, u32::from(c))
            } else {
                f.write_char(c)
            }
        })
    }
}
