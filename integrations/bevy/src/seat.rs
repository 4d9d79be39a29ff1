//! The component that each manager requires.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use statemachine::Manager;

use crate::manager::{BevyManager, TrackedOf};
use crate::missing_plugin;
use crate::tracked::SharedJournal;

pub type JournalOf<M> = SharedJournal<<M as Manager>::Machine, <M as BevyManager>::Below>;

/// Remembers which machine the entity's listeners were told of. If `M` has another journal, it
/// has been replaced, as `mem::swap` does without a word to Bevy.
#[derive(Component)]
#[component(on_add = missing_plugin::watch::<M>, clone_behavior = Ignore)]
#[doc(hidden)]
pub struct Seat<M: BevyManager> {
    pub(crate) journal: Option<JournalOf<M>>,
    /// Whether the error of a machine that cannot begin has been given.
    pub(crate) has_complained: bool,
}

impl<M: BevyManager> Default for Seat<M> {
    fn default() -> Self {
        Self { journal: None, has_complained: false }
    }
}

impl<M: BevyManager> Seat<M> {
    #[inline]
    pub(crate) fn holds(&self, machine: &TrackedOf<M>) -> bool {
        match (&self.journal, &machine.__journal) {
            (Some(ours), Some(its)) => Arc::ptr_eq(ours, its),
            _ => false,
        }
    }
}
