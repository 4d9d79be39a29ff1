//! What the states share: the machine's context.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::ScreenId;
use crate::rules::{Edges, Growth};
use crate::save::SaveFile;
use crate::ui::Skin;

pub struct World {
    pub settings: Settings,
    pub save_file: SaveFile,
    pub rng: Rng,
    /// The `history` of `Options`, which must outlast that state.
    pub options_tab: Option<ScreenId>,
    pub request: Option<Request>,
}

impl World {
    pub fn new(save_file: SaveFile, rng: Rng) -> Self {
        Self { settings: Settings::default(), save_file, rng, options_tab: None, request: None }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Settings {
    pub edges: Edges,
    pub growth: Growth,
    pub skin: Skin,
}

/// Work that needs the whole manager, which no hook can see. The app does it after the hook.
pub enum Request {
    Continue,
    /// Saves, unless that would replace a file: then the player is asked first.
    Save,
    ReplaceSave,
}
