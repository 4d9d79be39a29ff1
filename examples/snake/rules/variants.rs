//! The rules that the player may vary.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::choice::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Choice for Difficulty {
    const ALL: &[(Self, &str)] =
        &[(Self::Easy, "Easy"), (Self::Normal, "Normal"), (Self::Hard, "Hard")];
}

impl Difficulty {
    pub fn time_per_move(self) -> Duration {
        Duration::from_millis(match self {
            Self::Easy => 200,
            Self::Normal => 130,
            Self::Hard => 80,
        })
    }

    pub fn points_per_apple(self) -> u32 {
        match self {
            Self::Easy => 5,
            Self::Normal => 10,
            Self::Hard => 20,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Edges {
    #[default]
    Solid,
    Wrap,
}

impl Choice for Edges {
    const ALL: &[(Self, &str)] = &[(Self::Solid, "Solid"), (Self::Wrap, "Wrap")];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Growth {
    #[default]
    Slow,
    Fast,
}

impl Choice for Growth {
    const ALL: &[(Self, &str)] = &[(Self::Slow, "1 cell"), (Self::Fast, "3 cells")];
}

impl Growth {
    pub fn cells_per_apple(self) -> u16 {
        match self {
            Self::Slow => 1,
            Self::Fast => 3,
        }
    }
}
