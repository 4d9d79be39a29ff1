//! The parts that the screens are built from.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::colours::{ACCENT, BASE, WALL};
use crate::choice::Choice;

const MAX_DIALOG_TEXT_WIDTH: usize = 50;

/// Draws the border of a full screen, and returns the room inside.
pub fn page(title: &str, area: Rect, buf: &mut Buffer) -> Rect {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(WALL)
        .title(Line::styled(title, BASE).bold().centered());
    (&block).render(area, buf);
    block.inner(area)
}

/// Fades what the layers below have drawn.
pub fn dim(area: Rect, buf: &mut Buffer) {
    buf.set_style(area, Modifier::DIM);
}

/// Draws a box to fit `text`, in the middle of `area`.
pub fn dialog(title: &str, text: Text, area: Rect, buf: &mut Buffer) {
    let width = text.width().clamp(1, MAX_DIALOG_TEXT_WIDTH);
    let rows = |line: &Line| line.width().div_ceil(width).max(1);
    let height = text.iter().map(rows).sum::<usize>().min(area.height.into());
    let area = area.centered((width as u16 + 6).into(), (height as u16 + 4).into());

    // The bottom row is not padding, because breaking lines between words can need one more.
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(ACCENT)
        .padding(Padding::new(2, 2, 1, 0))
        .title(Line::raw(format!(" {title} ")).bold().centered());
    Clear.render(area, buf);
    Paragraph::new(text)
        .style(BASE)
        .centered()
        .wrap(Wrap { trim: false })
        .block(block)
        .render(area, buf);
}

/// Every value of `C`, one to a line.
pub fn menu<C: Choice>(selected: C) -> Text<'static> {
    let item = |&(value, label): &(C, &str)| button(&format!(" {label:<10}"), value == selected);
    Text::from_iter(C::ALL.iter().map(item)).centered()
}

/// Every value of `C`, side by side.
pub fn tabs<C: Choice>(selected: C) -> Line<'static> {
    let tab = |&(value, label): &(C, &str)| button(&format!(" {label} "), value == selected);
    C::ALL.iter().map(tab).collect()
}

pub fn button(label: &str, is_selected: bool) -> Span<'static> {
    let span = Span::raw(format!(" {label} "));
    if is_selected { span.fg(ACCENT).reversed().bold() } else { span }
}
