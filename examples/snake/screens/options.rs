//! Changes the settings. It pops, so it need not know whether the menu or the pause pushed it.

use ratatui::prelude::*;
use serde::{Deserialize, Serialize};
use statemachine::Next;

use crate::{Screen, ScreenHooks, choice::Choice, key::Key, ui, world::World};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Options {
    #[serde(skip)]
    selected: Item,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Item {
    #[default]
    Edges,
    Growth,
    Skin,
}

impl Choice for Item {
    const ALL: &[(Self, &str)] = &[
        (Self::Edges, "Board edges"),
        (Self::Growth, "Growth per apple"),
        (Self::Skin, "Snake colour"),
    ];
}

impl ScreenHooks for Options {
    fn event(&mut self, key: Key, world: &mut World) -> Next<Screen, Self> {
        match key {
            Key::Arrow(direction) if direction.is_vertical() => self.selected.cycle(direction),
            Key::Arrow(direction) => match self.selected {
                Item::Edges => world.settings.edges.cycle(direction),
                Item::Growth => world.settings.growth.cycle(direction),
                Item::Skin => world.settings.skin.cycle(direction),
            },
            Key::Select | Key::Back => return Next::pop(),
            _ => return Next::pass(),
        }
        Next::stay()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, world: &World) {
        let rows = Item::ALL.iter().map(|&(item, label)| {
            let value = match item {
                Item::Edges => world.settings.edges.label(),
                Item::Growth => world.settings.growth.label(),
                Item::Skin => world.settings.skin.label(),
            };
            ui::button(&format!("{label:<20}‹ {value:^7} ›"), item == self.selected)
        });
        let mut text = Text::from_iter(rows);
        text.push_line("");
        text.push_line("A saved game keeps its own options.".fg(ui::MUTED));
        ui::dim(area, buf);
        ui::dialog("Options", text, area, buf);
    }

    fn help(&self) -> &'static str {
        "↑↓ choose   ←→ change   Esc back"
    }
}
