//! The keyboard, reduced to what the states care about.

use ratatui::crossterm::event::{KeyCode, KeyEvent};

use crate::rules::Direction;

#[derive(Clone, Copy)]
pub enum Key {
    Arrow(Direction),
    Select,
    Back,
    Pause,
    Tab,
    Yes,
    No,
}

impl Key {
    pub fn from_event(event: KeyEvent) -> Option<Self> {
        // Windows reports releases too.
        if event.is_release() {
            return None;
        }
        Some(match event.code {
            KeyCode::Up | KeyCode::Char('w' | 'W') => Self::Arrow(Direction::Up),
            KeyCode::Down | KeyCode::Char('s' | 'S') => Self::Arrow(Direction::Down),
            KeyCode::Left | KeyCode::Char('a' | 'A') => Self::Arrow(Direction::Left),
            KeyCode::Right | KeyCode::Char('d' | 'D') => Self::Arrow(Direction::Right),
            KeyCode::Enter | KeyCode::Char(' ') => Self::Select,
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => Self::Back,
            KeyCode::Char('p' | 'P') => Self::Pause,
            KeyCode::Tab | KeyCode::BackTab => Self::Tab,
            KeyCode::Char('y' | 'Y') => Self::Yes,
            KeyCode::Char('n' | 'N') => Self::No,
            _ => return None,
        })
    }
}
