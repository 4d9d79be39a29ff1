//! Cells and the directions between them.

use serde::{Deserialize, Serialize};

pub const WIDTH: u16 = 28;
pub const HEIGHT: u16 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: u16,
    pub y: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    /// The next cell that way, which at an edge is on the far side.
    pub fn neighbour(self, direction: Direction) -> Self {
        let Self { mut x, mut y } = self;
        match direction {
            Direction::Up => y = (y + HEIGHT - 1) % HEIGHT,
            Direction::Down => y = (y + 1) % HEIGHT,
            Direction::Left => x = (x + WIDTH - 1) % WIDTH,
            Direction::Right => x = (x + 1) % WIDTH,
        }
        Self { x, y }
    }

    /// Which way `other` lies, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        use Direction::{Down, Left, Right, Up};
        [Up, Down, Left, Right].into_iter().find(|&direction| self.neighbour(direction) == other)
    }

    /// Whether the cells are side by side without wrapping round an edge.
    pub fn touches(self, other: Self) -> bool {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y) == 1
    }
}

impl Direction {
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}
