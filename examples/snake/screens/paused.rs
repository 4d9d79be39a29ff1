//! The pause menu. It is `transparent`, so the board is drawn first.

use ratatui::{buffer::Buffer, layout::Rect};
use serde::{Deserialize, Serialize};
use statemachine::Next;

use super::{Answer, Confirm, Options, Question};
use crate::world::{Request, World};
use crate::{Screen, ScreenHooks, ScreenReceive, choice::Choice, key::Key, ui};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Paused {
    #[serde(skip)]
    selected: Item,
}

/// Tells `Playing` that the player has left the game.
pub struct Abandon;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Item {
    #[default]
    Resume,
    Save,
    Options,
    Leave,
}

impl Choice for Item {
    const ALL: &[(Self, &str)] = &[
        (Self::Resume, "Resume"),
        (Self::Save, "Save"),
        (Self::Options, "Options"),
        (Self::Leave, "Main menu"),
    ];
}

impl ScreenHooks for Paused {
    fn key(&mut self, key: Key, world: &mut World) -> Next<Screen, Self> {
        match (key, self.selected) {
            (Key::Arrow(direction), _) if direction.is_vertical() => {
                self.selected.cycle(direction);
                Next::stay()
            }
            (Key::Select, Item::Resume) => Next::pop(),
            (Key::Select, Item::Save) => {
                world.request = Some(Request::Save);
                Next::stay()
            }
            (Key::Select, Item::Options) => Next::push(Options),
            (Key::Select, Item::Leave) => Next::push(Confirm::new(Question::Abandon)),
            _ => Next::pass(),
        }
    }

    fn render(&self, area: Rect, buf: &mut Buffer, _: &World) {
        ui::dim(area, buf);
        ui::dialog("Paused", ui::menu(self.selected), area, buf);
    }

    fn help(&self) -> &'static str {
        "↑↓ choose   Enter select   P resume"
    }
}

impl ScreenReceive<Answer> for Paused {
    fn receive(&mut self, answer: Answer, world: &mut World) -> Next<Screen, Self> {
        match answer {
            // One key unwinds two layers: `Confirm` has just popped, and this state follows it.
            Answer::Yes(Question::Abandon) => Next::pop_with(Abandon),
            Answer::Yes(Question::ReplaceSave | Question::ReplaceBadSave) => {
                world.request = Some(Request::ReplaceSave);
                Next::stay()
            }
            Answer::No => Next::stay(),
        }
    }
}
