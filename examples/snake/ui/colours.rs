//! The palette, from the 256 colours that nearly every terminal has.

use ratatui::style::{Color, Style};
use serde::{Deserialize, Serialize};

use crate::choice::Choice;

pub const BASE: Style = Style::new().fg(Color::Indexed(253)).bg(Color::Indexed(233));
pub const MUTED: Color = Color::Indexed(245);
pub const ACCENT: Color = Color::Indexed(221);
pub const WALL: Color = Color::Indexed(103);
pub const APPLE: Color = Color::Indexed(203);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Skin {
    #[default]
    Green,
    Blue,
    Pink,
}

impl Choice for Skin {
    const ALL: &[(Self, &str)] =
        &[(Self::Green, "Green"), (Self::Blue, "Blue"), (Self::Pink, "Pink")];
}

impl Skin {
    pub fn colour(self) -> Color {
        Color::Indexed(match self {
            Self::Green => 77,
            Self::Blue => 75,
            Self::Pink => 213,
        })
    }
}
