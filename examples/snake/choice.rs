//! Menu items and option values: small enums that the arrow keys cycle through.

use crate::rules::Direction;

pub trait Choice: Copy + PartialEq + 'static {
    /// Every value with its label, in the order shown.
    const ALL: &[(Self, &str)];

    fn label(self) -> &'static str {
        Self::ALL[position(self)].1
    }

    /// Moves one value on for down or right, and one back for up or left.
    fn cycle(&mut self, direction: Direction) {
        let count = Self::ALL.len();
        let offset = match direction {
            Direction::Down | Direction::Right => 1,
            Direction::Up | Direction::Left => count - 1,
        };
        *self = Self::ALL[(position(*self) + offset) % count].0;
    }
}

fn position<C: Choice>(choice: C) -> usize {
    C::ALL.iter().position(|&(value, _)| value == choice).expect("`ALL` lists every value")
}
