//! The whole window: the visible states, the top state's keys, and the live stack in a corner.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use super::board::BOARD_SIZE;
use super::colours::{ACCENT, BASE, MUTED};
use crate::{ScreenMachine, world::World};

const STACK_WIDTH: u16 = 16;
const WINDOW_SIZE: Size = Size::new(BOARD_SIZE.width + STACK_WIDTH, BOARD_SIZE.height + 1);

pub fn fits(terminal: Rect) -> bool {
    terminal.width >= WINDOW_SIZE.width && terminal.height >= WINDOW_SIZE.height
}

pub fn draw(frame: &mut Frame, machine: &ScreenMachine, world: &World) {
    let (terminal, buf) = (frame.area(), frame.buffer_mut());
    buf.set_style(terminal, BASE);
    if !fits(terminal) {
        return ask_for_room(terminal, buf);
    }

    let window = terminal.centered(WINDOW_SIZE.width.into(), WINDOW_SIZE.height.into());
    let [main, side] = window.layout(&Layout::horizontal([BOARD_SIZE.width, STACK_WIDTH]));
    let rows = Layout::vertical([BOARD_SIZE.height, 1]);
    let ([stage, footer], [corner, _]) = (main.layout(&rows), side.layout(&rows));

    machine.render(stage, buf, world);
    let help = Line::raw(machine.help().unwrap_or_default());
    help.fg(MUTED).centered().render(footer, buf);
    stack(machine, corner, buf);
}

/// Stands on the bottom of `area`, and grows upward as states are pushed.
fn stack(machine: &ScreenMachine, area: Rect, buf: &mut Buffer) {
    let states = machine.stack().rev().map(|state| state.id().name());
    let mut text = Text::from_iter(states);
    if let Some(top) = text.lines.first_mut() {
        top.style = Style::new().fg(ACCENT).bold();
    }
    let height = text.height() as u16 + 2;
    let [_, area] = area.layout(&Layout::vertical([Constraint::Fill(1), height.into()]));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(MUTED)
        .padding(Padding::horizontal(1))
        .title(" Stack ");
    Paragraph::new(text).block(block).render(area, buf);
}

fn ask_for_room(terminal: Rect, buf: &mut Buffer) {
    let (needed, actual) = (WINDOW_SIZE, terminal.as_size());
    let text = format!("Terminal too small: {actual}.\nSnake needs {needed}.\nCtrl-C quits.");
    Paragraph::new(text).wrap(Wrap { trim: true }).render(terminal, buf);
}
