use core::fmt::{self, Display};

/// Why the machine takes an [`Edge`](super::Edge) by itself.
///
/// Its `Display` is a label for that edge, such as `when b.sees_player`, `on key(Key::Whistle)` or
/// `after 0.5 when b.ammo > 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    pub(super) kind: TriggerKind,
    pub(super) text: &'static str,
    pub(super) duration: Option<&'static str>,
}

/// The word that a [`Trigger`] is declared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TriggerKind {
    /// A condition holds.
    When,
    /// A hook reaches the state.
    On,
    /// The state's time is up.
    After,
}

impl Trigger {
    /// Which of the three it is.
    #[must_use]
    pub const fn kind(&self) -> TriggerKind {
        self.kind
    }

    /// What it waits for, as written: the label, less its first word.
    #[must_use]
    pub const fn text(&self) -> &'static str {
        self.text
    }
}

impl Display for TriggerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::When => "when",
            Self::On => "on",
            Self::After => "after",
        })
    }
}

impl Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.text)
    }
}
