//! Where the walls stand.

use serde::{Deserialize, Serialize};

use super::{Cell, HEIGHT, WIDTH};
use crate::choice::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Level {
    #[default]
    Meadow,
    Pillars,
    Courtyard,
}

impl Choice for Level {
    const ALL: &[(Self, &str)] =
        &[(Self::Meadow, "Meadow"), (Self::Pillars, "Pillars"), (Self::Courtyard, "Courtyard")];
}

impl Level {
    /// Whether the cell is on the board, and no wall. The snake starts in the middle row, so every
    /// level leaves that open.
    pub fn is_open(self, Cell { x, y }: Cell) -> bool {
        let is_wall = match self {
            Self::Meadow => false,
            Self::Pillars => matches!((x, y), (4..=5 | 13..=14 | 22..=23, 3..=4 | 13..=14)),
            Self::Courtyard => matches!(
                (x, y),
                (4..=10 | 17..=23, 3 | 14) | (4 | 23, 4..=6 | 11..=13)
            ),
        };
        x < WIDTH && y < HEIGHT && !is_wall
    }
}
