//! How a machine stands with the plugin.

/// The journal is a field beside this, so that these bytes can lie in the padding after the stack.
pub struct Link {
    pub(crate) origin: Origin,
    pub(crate) begun: Begun,
    pub(crate) recording: Recording,
}

/// Where a machine came from, which decides what is told when it comes to an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// From `start`, `starting_at` or `default`, or from another entity.
    Built,
    /// From `default`, which knew no state to stand at.
    Unchosen,
    /// From `from_stack`, serde or a scene.
    Loaded,
    /// From a scene that was applied to the machine that was there.
    #[cfg_attr(not(feature = "reflect"), expect(dead_code))]
    Patched,
    /// A clone of a machine that had begun.
    Cloned,
    /// It holds the place of a machine whose hooks the plugin is running.
    StandIn,
}

/// Whether the `enter` hooks of the states on the stack have run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begun {
    No,
    /// In the machine that this one was saved or cloned from, and it has taken no step since.
    InOriginal,
    Yes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    /// There is no journal yet, and the machine may not have begun.
    Unprepared,
    /// Nothing listens.
    Off,
    /// The journal is empty.
    Quiet,
    HasNews,
    /// The journal grew too long and was emptied, so only what differs can be told.
    Overflowed,
}

impl Link {
    pub(crate) const fn new(origin: Origin, begun: Begun) -> Self {
        Self { origin, begun, recording: Recording::Unprepared }
    }

    /// Whether a hook can be called with no more ado.
    #[inline(always)]
    pub fn is_prepared(&self) -> bool {
        !matches!(self.recording, Recording::Unprepared)
    }

    /// Whether the machine's steps go to its journal.
    #[inline(always)]
    pub(crate) fn is_heard(&self) -> bool {
        matches!(self.recording, Recording::Quiet | Recording::HasNews)
    }
}
