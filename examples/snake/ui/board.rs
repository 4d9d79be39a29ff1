//! The board at full size, and a level in miniature.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::colours::{APPLE, BASE, MUTED, WALL};
use crate::choice::Choice;
use crate::rules::{Board, Cell, Edges, HEIGHT, Level, WIDTH};
use crate::world::Settings;

/// Two columns make a cell about square.
const CELL_WIDTH: u16 = 2;
pub const BOARD_SIZE: Size = Size::new(WIDTH * CELL_WIDTH + 2, HEIGHT + 2);

pub fn board(board: &Board, settings: Settings, area: Rect, buf: &mut Buffer) {
    let name = format!(" {} · {} ", board.level.label(), board.difficulty.label());
    let score = format!(" Score {} ", board.score());
    let block = Block::bordered()
        .border_type(match settings.edges {
            Edges::Solid => BorderType::Thick,
            Edges::Wrap => BorderType::LightDoubleDashed,
        })
        .border_style(WALL)
        .title(Line::styled(name, BASE))
        .title(Line::styled(score, BASE).bold().right_aligned());
    let field = block.inner(area);
    block.render(area, buf);

    let mut paint = |cell: Cell, span: Span| {
        let (x, y) = (field.x + cell.x * CELL_WIDTH, field.y + cell.y);
        buf.set_span(x, y, &span, CELL_WIDTH);
    };
    for wall in Cell::all().filter(|&cell| !board.level.is_open(cell)) {
        paint(wall, "▒▒".fg(WALL));
    }
    paint(board.apple(), "◖◗".fg(APPLE));
    let skin = settings.skin.colour();
    for cell in board.snake().skip(1) {
        paint(cell, "██".fg(skin));
    }
    paint(board.head(), "••".fg(skin).reversed());
}

/// Half blocks fit two rows of cells in each line.
pub fn level_map(level: Level, area: Rect, buf: &mut Buffer) {
    let is_wall = |x, y| !level.is_open(Cell { x, y });
    let symbol = |x, y| match (is_wall(x, y), is_wall(x, y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    let line = |y| (0..WIDTH).map(|x| symbol(x, y)).collect::<String>();
    Paragraph::new(Text::from_iter((0..HEIGHT).step_by(2).map(line)))
        .fg(WALL)
        .block(Block::bordered().border_style(MUTED))
        .render(area.centered((WIDTH + 2).into(), (HEIGHT / 2 + 2).into()), buf);
}
