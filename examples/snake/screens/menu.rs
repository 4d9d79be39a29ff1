//! The main menu.

use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};
use serde::{Deserialize, Serialize};
use statemachine::Next;

use super::{LevelSelect, Options};
use crate::world::{Request, World};
use crate::{Screen, ScreenHooks, choice::Choice, key::Key, ui};

const LOGO: [&str; 3] = [
    "█▀▀▀▀ █▄  █ ▄▀▀▀▄ █  ▄▀ █▀▀▀▀",
    "▀▀▀▀█ █ ▀▄█ █▄▄▄█ █▀▀▄  █▀▀▀ ",
    "▀▀▀▀▀ ▀   ▀ ▀   ▀ ▀   ▀ ▀▀▀▀▀",
];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Menu {
    #[serde(skip)]
    selected: Item,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Item {
    #[default]
    NewGame,
    Continue,
    Options,
    Quit,
}

impl Choice for Item {
    const ALL: &[(Self, &str)] = &[
        (Self::NewGame, "New game"),
        (Self::Continue, "Continue"),
        (Self::Options, "Options"),
        (Self::Quit, "Quit"),
    ];
}

impl ScreenHooks for Menu {
    fn key(&mut self, key: Key, world: &mut World) -> Next<Screen, Self> {
        match (key, self.selected) {
            (Key::Arrow(direction), _) if direction.is_vertical() => {
                self.selected.cycle(direction);
                Next::stay()
            }
            (Key::Select, Item::NewGame) => Next::goto(LevelSelect::default()),
            (Key::Select, Item::Continue) => {
                world.request = Some(Request::Continue);
                Next::stay()
            }
            (Key::Select, Item::Options) => Next::push(Options),
            (Key::Select, Item::Quit) => Next::quit(),
            _ => Next::pass(),
        }
    }

    fn render(&self, area: Rect, buf: &mut Buffer, world: &World) {
        let [_, logo, items, footer] = ui::page("", area, buf)
            .layout(&Layout::vertical(Constraint::from_lengths([3, 5, 6, 4])));
        let logo_text = Text::from_iter(LOGO).fg(world.settings.skin.colour());
        logo_text.centered().render(logo, buf);
        ui::menu(self.selected).render(items, buf);
        Paragraph::new(format!("Save file\n{}", world.save_file.path().display()))
            .fg(ui::MUTED)
            .centered()
            .wrap(Wrap { trim: true })
            .render(footer.inner(Margin::new(1, 0)), buf);
    }

    fn help(&self) -> &'static str {
        "↑↓ choose   Enter select   Esc quit"
    }
}
