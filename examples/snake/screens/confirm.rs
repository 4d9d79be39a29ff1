//! A yes/no dialog. It pops a typed answer, and leaves the consequences to the state that asked.

use ratatui::{buffer::Buffer, layout::Rect, text::Text};
use serde::{Deserialize, Serialize};
use statemachine::Next;

use crate::{Screen, ScreenHooks, choice::Choice, key::Key, ui, world::World};

#[derive(Debug, Serialize, Deserialize)]
pub struct Confirm {
    question: Question,
    #[serde(skip)]
    selected: Button,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Question {
    Abandon,
    ReplaceSave,
    ReplaceBadSave,
}

pub enum Answer {
    Yes(Question),
    No,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Button {
    Yes,
    /// The default, since every yes loses something.
    #[default]
    No,
}

impl Choice for Button {
    const ALL: &[(Self, &str)] = &[(Self::Yes, "Yes"), (Self::No, "No")];
}

impl Confirm {
    pub fn new(question: Question) -> Self {
        Self { question, selected: Button::default() }
    }
}

impl ScreenHooks for Confirm {
    fn key(&mut self, key: Key, _: &mut World) -> Next<Screen, Self> {
        match (key, self.selected) {
            (Key::Arrow(direction), _) => {
                self.selected.cycle(direction);
                Next::stay()
            }
            (Key::Yes, _) | (Key::Select, Button::Yes) => {
                Next::pop_with(Answer::Yes(self.question))
            }
            (Key::No | Key::Back, _) | (Key::Select, Button::No) => Next::pop_with(Answer::No),
            _ => Next::pass(),
        }
    }

    fn render(&self, area: Rect, buf: &mut Buffer, _: &World) {
        let (title, warning) = match self.question {
            Question::Abandon => ("Leave this game?", "Whatever you have not saved\nwill be lost."),
            Question::ReplaceSave => {
                ("Replace the save?", "The game that you saved earlier\nwill be lost.")
            }
            Question::ReplaceBadSave => (
                "Replace the save?",
                "The file is damaged or unreadable.\nWhatever it holds will be lost.",
            ),
        };
        let mut text = Text::raw(warning);
        text.push_line("");
        text.push_line(ui::tabs(self.selected));
        ui::dim(area, buf);
        ui::dialog(title, text, area, buf);
    }

    fn help(&self) -> &'static str {
        "Y yes   N no   ←→ choose   Enter select"
    }
}
