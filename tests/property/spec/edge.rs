//! What a state can answer with.

use statemachine::Step;

use crate::trace::Name;

/// An edge, told apart by the constructor of `Next` that takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    Goto(Name),
    GotoInto(Name),
    GotoWith(Name),
    Push(Name),
    Pop,
    PopWith(Name),
    Reset(Name),
    Quit,
}

impl Edge {
    pub fn clears(self) -> bool {
        matches!(self, Self::Reset(_) | Self::Quit)
    }

    pub fn step(self) -> Step {
        match self {
            Self::Goto(_) | Self::GotoInto(_) | Self::GotoWith(_) => Step::Goto,
            Self::Push(_) => Step::Push,
            Self::Pop | Self::PopWith(_) => Step::Pop,
            Self::Reset(_) => Step::Reset,
            Self::Quit => Step::Quit,
        }
    }

    pub fn target(self) -> Option<Name> {
        match self {
            Self::Goto(target)
            | Self::GotoInto(target)
            | Self::GotoWith(target)
            | Self::Push(target)
            | Self::Reset(target) => Some(target),
            Self::Pop | Self::PopWith(_) | Self::Quit => None,
        }
    }

    /// The type of the value that it pops.
    pub fn popped(self) -> Option<Name> {
        if let Self::PopWith(value) = self { Some(value) } else { None }
    }

    /// Whether one declaration allows both.
    pub fn is_like(self, other: Self) -> bool {
        let [this, other] = [self, other].map(|edge| (edge.step(), edge.target(), edge.popped()));
        this == other
    }

    pub fn target_of(self, step: Step) -> Option<Name> {
        self.target().filter(|_| self.step() == step)
    }
}
