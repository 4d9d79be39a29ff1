//! Picks a level and a difficulty, and hands them to `Playing`.

use ratatui::prelude::*;
use serde::{Deserialize, Serialize};
use statemachine::Next;

use super::Playing;
use crate::rules::{Difficulty, Level};
use crate::{Screen, ScreenHooks, choice::Choice, key::Key, ui, world::World};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LevelSelect {
    level: Level,
    difficulty: Difficulty,
}

impl LevelSelect {
    /// The payload is the next state itself, so `Playing` never lacks a level.
    pub fn new_game(&self) -> Playing {
        Playing::new(self.level, self.difficulty)
    }
}

impl ScreenHooks for LevelSelect {
    fn key(&mut self, key: Key, _: &mut World) -> Next<Screen, Self> {
        match key {
            Key::Arrow(direction) if direction.is_vertical() => self.level.cycle(direction),
            Key::Arrow(direction) => self.difficulty.cycle(direction),
            _ => return Next::pass(),
        }
        Next::stay()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, _: &World) {
        let [_, levels, difficulty] = ui::page(" Choose a level ", area, buf)
            .layout(&Layout::vertical(Constraint::from_lengths([1, 13, 3])));
        let [list, map] = levels.layout(&Layout::horizontal(Constraint::from_lengths([21, 32])));
        ui::menu(self.level).render(list.centered_vertically(Constraint::Length(3)), buf);
        ui::level_map(self.level, map, buf);

        let points = format!("{} points an apple", self.difficulty.points_per_apple());
        Text::from(vec![ui::tabs(self.difficulty), points.fg(ui::MUTED).into()])
            .centered()
            .render(difficulty, buf);
    }

    fn help(&self) -> &'static str {
        "↑↓ level   ←→ difficulty   Enter play   Esc back"
    }
}
