//! Tells the player how saving or loading went.

use std::io;

use ratatui::{buffer::Buffer, layout::Rect, text::Text};
use serde::{Deserialize, Serialize};

use crate::save::{LoadError, SaveFile};
use crate::{ScreenHooks, ui, world::World};

#[derive(Debug, Serialize, Deserialize)]
pub struct Notice {
    title: String,
    text: String,
}

impl Notice {
    pub fn saved(file: &SaveFile) -> Self {
        Self::about(file, "Saved", "Continue from the main menu at any time.")
    }

    pub fn not_saved(file: &SaveFile, error: &io::Error) -> Self {
        Self::about(file, "Could not save", &error.to_string())
    }

    pub fn not_loaded(file: &SaveFile, error: &LoadError) -> Self {
        match error {
            LoadError::Missing => Self::about(file, "No saved game", "Pause a game to save it."),
            LoadError::Unreadable(error) => {
                Self::about(file, "Could not read the save", &error.to_string())
            }
            LoadError::Damaged(reason) => {
                let detail = format!("The file is left as it is. What is wrong:\n{reason}");
                Self::about(file, "The save is damaged", &detail)
            }
        }
    }

    fn about(file: &SaveFile, title: &str, detail: &str) -> Self {
        Self {
            title: title.into(),
            text: format!("Save file\n{}\n\n{detail}", file.path().display()),
        }
    }
}

impl ScreenHooks for Notice {
    fn render(&self, area: Rect, buf: &mut Buffer, _: &World) {
        ui::dim(area, buf);
        ui::dialog(&self.title, Text::raw(&self.text), area, buf);
    }

    fn help(&self) -> &'static str {
        "Enter close"
    }
}
