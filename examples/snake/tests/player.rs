//! A scripted player at a terminal in memory, with a save file of its own.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use fastrand::Rng;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter};
use ratatui::crossterm::event::KeyEvent;
use ratatui::{Terminal, backend::TestBackend, buffer::Cell};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::rules::Difficulty;
use crate::{app::App, save::SaveFile, world::World};

/// Where the board's first cell is drawn, in the smallest terminal that fits the game.
const BOARD_ORIGIN: (u16, u16) = (1, 1);
pub const STACK_COLUMN: usize = 58;
pub const SMALLEST_TERMINAL: (u16, u16) = (74, 21);

pub struct Player {
    pub app: App,
    pub save_path: PathBuf,
    terminal: Terminal<TestBackend>,
    _folder: TempDir,
}

impl Player {
    pub fn at_menu() -> Self {
        let folder = TempDir::new().unwrap();
        let save_path = folder.path().join("snake").join("save.json");
        let (width, height) = SMALLEST_TERMINAL;
        let mut player = Self {
            app: launch(save_path.clone()),
            save_path,
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
            _folder: folder,
        };
        player.draw();
        player
    }

    pub fn in_new_game() -> Self {
        let mut player = Self::at_menu();
        player.press([Enter, Enter]);
        player
    }

    /// Writes a save file, and chooses Continue.
    pub fn continuing(save: impl AsRef<[u8]>) -> Self {
        let mut player = Self::at_menu();
        fs::create_dir(player.save_path.parent().unwrap()).unwrap();
        fs::write(&player.save_path, save).unwrap();
        player.press([Down, Enter]);
        player
    }

    pub fn restart(&mut self) {
        self.app = launch(self.save_path.clone());
        self.draw();
    }

    pub fn press(&mut self, keys: impl IntoIterator<Item = impl Into<KeyEvent>>) {
        for key in keys {
            self.app.press(key.into());
            self.draw();
        }
    }

    /// Lets the time pass that so many moves take at normal difficulty.
    pub fn wait(&mut self, moves: u32) {
        const FRAMES_PER_MOVE: u32 = 10;
        for _ in 0..moves * FRAMES_PER_MOVE {
            let dt = Difficulty::Normal.time_per_move() / FRAMES_PER_MOVE;
            self.app.update(dt);
        }
        self.draw();
    }

    pub fn steer(&mut self, key: KeyCode, moves: u32) {
        self.press([key]);
        self.wait(moves);
    }

    /// Leaves the pause menu, and sits out the hold that follows.
    pub fn resume(&mut self) {
        self.press([Char('p')]);
        self.sees("Get ready");
        self.app.update(Duration::from_secs(1));
        self.draw();
    }

    pub fn resize(&mut self, (width, height): (u16, u16)) {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
    }

    pub fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.into());
        rows.flat_map(|row| row.iter().map(Cell::symbol).chain(["\n"])).collect()
    }

    #[track_caller]
    pub fn sees(&self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }

    /// The states that the corner lists, bottom first.
    pub fn stack(&self) -> Vec<String> {
        let name_in = |row: &str| {
            let corner = row.chars().skip(STACK_COLUMN);
            corner.filter(|c| c.is_alphabetic()).collect::<String>()
        };
        let screen = self.screen();
        let names = screen.lines().rev().map(name_in);
        names.filter(|name| !name.is_empty() && name != "Stack").collect()
    }

    pub fn cell(&self, (x, y): (u16, u16)) -> &Cell {
        let (left, top) = BOARD_ORIGIN;
        &self.terminal.backend().buffer()[(left + 2 * x, top + y)]
    }

    pub fn head(&self) -> (u16, u16) {
        crate::rules::Cell::all()
            .map(|cell| (cell.x, cell.y))
            .find(|&cell| self.cell(cell).symbol() == "•")
            .expect("the head is in view")
    }

    pub fn length(&self) -> usize {
        self.screen().matches("██").count() + 1
    }

    fn draw(&mut self) {
        self.app.draw(&mut self.terminal).unwrap();
    }
}

fn launch(save_path: PathBuf) -> App {
    App::new(World::new(SaveFile::at(save_path), Rng::with_seed(1)))
}

/// A save file around these states.
pub fn save_of(machine: Value) -> String {
    let settings = json!({ "edges": "Solid", "growth": "Slow", "skin": "Green" });
    json!({ "settings": settings, "machine": machine }).to_string()
}

/// A save file of a paused game on this board.
pub fn save_with(board: Value) -> String {
    save_of(json!([{ "Playing": { "board": board } }, { "Paused": {} }]))
}

/// A board whose snake, given head first, has grown by a cell for each apple.
pub fn board(snake: &[(u16, u16)], apple: (u16, u16)) -> Value {
    let cell = |&(x, y): &(u16, u16)| json!({ "x": x, "y": y });
    json!({
        "level": "Meadow",
        "difficulty": "Normal",
        "snake": snake.iter().map(cell).collect::<Value>(),
        "apple": cell(&apple),
        "apples_eaten": snake.len().saturating_sub(3),
        "cells_to_grow": 0,
    })
}
