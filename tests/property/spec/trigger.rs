//! Triggers, and the expressions in a state's attribute.

use statemachine::graph::TriggerKind;

use super::{Edge, Flag};
use crate::trace::{Hook, Name};

/// A duration, an answer to `pose`, or the mark of what a trigger's edge carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Fixed(u32),
    /// `script.patience`, from the context.
    Patience,
    /// `digit()` of the state itself, or of a lending parent.
    DigitOf(Name),
    /// The hook's own parameter: `dt` or `key`.
    Argument,
    /// `script.draw()`, which changes the context. As a duration it stands in `once(..)`.
    Drawn,
    /// `script.try_draw()?`.
    Tried,
}

/// The value of an edge that names none.
pub const DEFAULT: Number = Number::Fixed(0);

/// All of these must hold.
pub type Condition = &'static [Test];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    /// `script.signal(..)`.
    Signal(u8),
    /// An `==`, or a pattern.
    Is(Number, u32),
}

/// The list that a trigger is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    When,
    On(Hook),
    After,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trigger {
    pub list: List,
    pub condition: Condition,
    /// `None` for `stay`.
    pub edge: Option<Edge>,
    pub value: Number,
    /// How many triggers with an edge its state declares before it.
    pub rank: usize,
}

impl Trigger {
    pub fn all_in(flags: &[Flag]) -> Vec<Self> {
        let mut triggers = Vec::new();
        let mut rank = 0;
        for &flag in flags {
            let (list, condition, edge, value) = match flag {
                Flag::When(condition, edge, value) => (List::When, condition, Some(edge), value),
                Flag::On(hook, condition, edge, value) => {
                    (List::On(hook), condition, Some(edge), value)
                }
                Flag::Stays(hook, condition) => (List::On(hook), condition, None, DEFAULT),
                Flag::Due(condition, edge, value) => (List::After, condition, Some(edge), value),
                Flag::After(_, edge) => (List::After, &[][..], Some(edge), DEFAULT),
                _ => continue,
            };
            triggers.push(Self { list, condition, edge, value, rank });
            rank += usize::from(edge.is_some());
        }
        triggers
    }

    pub fn names_argument(self) -> bool {
        let reads = |test: &Test| matches!(test, Test::Is(Number::Argument, _));
        self.value == Number::Argument || self.condition.iter().any(reads)
    }

    pub fn pushes(self) -> bool {
        matches!(self.edge, Some(Edge::Push(_)))
    }

    /// What `Change::cause` holds when this fires.
    pub fn cause(self) -> Name {
        match self.list {
            List::When => "when",
            List::On(hook) => hook.name(),
            List::After => "after",
        }
    }

    pub fn kind(self) -> TriggerKind {
        match self.list {
            List::When => TriggerKind::When,
            List::On(_) => TriggerKind::On,
            List::After => TriggerKind::After,
        }
    }
}
