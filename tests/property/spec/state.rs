//! One row of a machine's table.

use super::{Condition, Edge, List, Number, Trigger};
use crate::trace::{Hook, Name};

/// Triggers come in the order of the state's attribute. Their number is the edge's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Transparent,
    TransparentIfEven,
    Through(Hook),
    /// A bare `through`.
    ThroughAll,
    WhilePaused(Hook),
    Lend,
    Remembers(Place),

    Timed,
    /// An `after` that ends in this edge, without a value.
    After(Number, Edge),
    /// An `after` whose edges are all `Due`.
    Waits(Number),
    /// A `when` inside the `after`.
    Due(Condition, Edge, Number),
    When(Condition, Edge, Number),
    On(Hook, Condition, Edge, Number),
    /// `on(.., stay)`.
    Stays(Hook, Condition),
    /// The state declares a plain edge for a step that `any(..)` or its own trigger allows too.
    Repeats(Edge),

    /// The variant answers the query `pose` with its parameter and this number, added up.
    Pose(Number),
    /// The state has a hook for `pose`.
    OwnPose,
    /// The state has a hook for `decide`.
    Decides,
}

/// Where a `history` is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// `script.tab`.
    Context,
    /// The field `tab` of the state itself, or of a lending parent.
    FieldOf(Name),
}

/// A state, or the pseudo-state that declares the edges of `any(..)`.
#[derive(Default)]
pub struct StateSpec {
    pub name: Name,
    pub parent: Option<Name>,
    pub fields: &'static [Name],
    pub has_impl: bool,
    pub flags: &'static [Flag],
    pub triggers: Vec<Trigger>,
    /// Those of its triggers too, since hooks and `apply` can take them.
    pub edges: &'static [Edge],
}

impl StateSpec {
    pub fn new(name: Name, flags: &'static [Flag], edges: &'static [Edge]) -> Self {
        Self { name, flags, triggers: Trigger::all_in(flags), edges, ..Self::default() }
    }

    /// Whether it has fields of the user's. Every state that does has a mark.
    pub fn has_data(&self) -> bool {
        self.fields.contains(&"mark")
    }

    pub fn is_timed(&self) -> bool {
        self.flags.contains(&Flag::Timed) || self.duration().is_some()
    }

    pub fn duration(&self) -> Option<Number> {
        self.flags.iter().find_map(|flag| match *flag {
            Flag::After(duration, _) | Flag::Waits(duration) => Some(duration),
            _ => None,
        })
    }

    pub fn pose(&self) -> Option<Number> {
        self.flags.iter().find_map(|flag| match *flag {
            Flag::Pose(number) => Some(number),
            _ => None,
        })
    }

    pub fn history(&self) -> Option<Place> {
        self.flags.iter().find_map(|flag| match *flag {
            Flag::Remembers(place) => Some(place),
            _ => None,
        })
    }

    pub fn lets_through(&self, hook: Hook) -> bool {
        self.flags.contains(&Flag::Through(hook)) || self.flags.contains(&Flag::ThroughAll)
    }

    pub fn list(&self, list: List) -> impl Iterator<Item = Trigger> {
        self.triggers.iter().copied().filter(move |trigger| trigger.list == list)
    }

    pub fn first_trigger_for(&self, edge: Edge) -> Option<Trigger> {
        self.triggers.iter().copied().find(|it| it.edge.is_some_and(|it| it.is_like(edge)))
    }

    pub fn repeats(&self, edge: Edge) -> bool {
        self.flags.iter().any(|flag| matches!(flag, Flag::Repeats(plain) if plain.is_like(edge)))
    }

    /// The trigger whose edge stands for a hook's step along `edge`, for want of a plain one.
    pub fn stand_in_for(&self, edge: Edge) -> Option<Trigger> {
        self.first_trigger_for(edge).filter(|_| !self.repeats(edge))
    }
}
