//! The result, over the board as it ended.

use ratatui::prelude::*;
use serde::{Deserialize, Serialize};

use super::Playing;
use crate::rules::{Board, Ending, HEIGHT};
use crate::{ScreenHooks, ui, world::World};

#[derive(Debug, Serialize, Deserialize)]
pub struct GameOver {
    board: Board,
    ending: Ending,
}

/// `goto_with` hands over the old state by value, so the board moves here without a clone.
impl From<(Playing, Ending)> for GameOver {
    fn from((playing, ending): (Playing, Ending)) -> Self {
        Self { board: playing.board, ending }
    }
}

impl GameOver {
    pub fn new_game(&self) -> Playing {
        Playing::new(self.board.level, self.board.difficulty)
    }
}

impl ScreenHooks for GameOver {
    fn render(&self, area: Rect, buf: &mut Buffer, world: &World) {
        let (title, cause) = match self.ending {
            Ending::HitWall => ("Game over", "You hit a wall."),
            Ending::BitItself => ("Game over", "You bit yourself."),
            Ending::FilledBoard => ("You win", "You filled the board!"),
        };
        let score = format!("Final score {}", self.board.score()).bold();
        let text = Text::from(vec![cause.into(), score.into()]);

        // The dialog keeps clear of the head, so that the player can see what happened.
        let [top, bottom] = area.layout(&Layout::vertical([Constraint::Fill(1); 2]));
        let head_is_high = self.board.head().y < HEIGHT / 2;
        ui::board(&self.board, world.settings, area, buf);
        ui::dialog(title, text, if head_is_high { bottom } else { top }, buf);
    }

    fn help(&self) -> &'static str {
        "Enter play again   Esc main menu"
    }
}
