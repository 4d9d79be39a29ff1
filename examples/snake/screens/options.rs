//! The settings, on two tabs. `Options` pops, so it need not know whether the menu or the pause
//! pushed it.

use ratatui::prelude::*;
use serde::{Deserialize, Serialize};
use statemachine::Next;

use crate::{Screen, ScreenHooks, choice::Choice, key::Key, ui, world::World};

#[derive(Debug, Serialize, Deserialize)]
pub struct Options;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RulesTab {
    #[serde(skip)]
    selected: Rule,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ColourTab;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Rule {
    #[default]
    Edges,
    Growth,
}

impl Choice for Rule {
    const ALL: &[(Self, &str)] =
        &[(Self::Edges, "Board edges"), (Self::Growth, "Growth per apple")];
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Rules,
    Colour,
}

impl Choice for Tab {
    const ALL: &[(Self, &str)] = &[(Self::Rules, "Rules"), (Self::Colour, "Colour")];
}

// A parent is drawn before its child.
impl ScreenHooks for Options {
    fn render(&self, area: Rect, buf: &mut Buffer, _: &World) {
        ui::dim(area, buf);
    }
}

impl ScreenHooks for RulesTab {
    fn key(&mut self, key: Key, world: &mut World) -> Next<Screen, Self> {
        let Key::Arrow(direction) = key else { return Next::pass() };
        match self.selected {
            _ if direction.is_vertical() => self.selected.cycle(direction),
            Rule::Edges => world.settings.edges.cycle(direction),
            Rule::Growth => world.settings.growth.cycle(direction),
        }
        Next::stay()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, world: &World) {
        let row = |rule: Rule, value| setting(rule.label(), value, rule == self.selected);
        let edges = row(Rule::Edges, world.settings.edges.label());
        let growth = row(Rule::Growth, world.settings.growth.label());
        draw_tab(Tab::Rules, [edges, growth], area, buf);
    }
}

impl ScreenHooks for ColourTab {
    fn key(&mut self, key: Key, world: &mut World) -> Next<Screen, Self> {
        match key {
            Key::Arrow(direction) if !direction.is_vertical() => {
                world.settings.skin.cycle(direction)
            }
            _ => return Next::pass(),
        }
        Next::stay()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, world: &World) {
        let skin = world.settings.skin;
        let snake = Line::from(vec!["██".repeat(5).into(), "••".reversed()]).fg(skin.colour());
        draw_tab(Tab::Colour, [setting("Snake colour", skin.label(), true), snake], area, buf);
    }
}

fn setting(label: &str, value: &str, is_selected: bool) -> Line<'static> {
    ui::button(&format!("{label:<20}‹ {value:^7} ›"), is_selected).into()
}

fn draw_tab(tab: Tab, [first, second]: [Line; 2], area: Rect, buf: &mut Buffer) {
    let note = "A saved game keeps its own options.".fg(ui::MUTED).into();
    let lines = vec![ui::tabs(tab), Line::default(), first, second, Line::default(), note];
    ui::dialog("Options", lines.into(), area, buf);
}
