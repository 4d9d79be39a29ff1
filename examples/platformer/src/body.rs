//! A box that moves through the level and stops at blocks.

use crate::TICK;
use crate::level::{Level, Tile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The left side.
    pub x: f32,
    /// The top.
    pub y: f32,
    pub velocity_x: f32,
    pub velocity_y: f32,
    pub on_ground: bool,
}

impl Body {
    /// The width and the height. It is exact in binary, so a body that is set against a block
    /// touches it with no overlap from rounding.
    pub const SIZE: f32 = 0.75;

    /// A body at rest on the floor of `tile`.
    pub fn standing_in(tile: Tile) -> Self {
        Self {
            x: tile.x + (1.0 - Self::SIZE) / 2.0,
            y: tile.y + 1.0 - Self::SIZE,
            velocity_x: 0.0,
            velocity_y: 0.0,
            on_ground: true,
        }
    }

    pub fn overlaps(&self, tile: Tile) -> bool {
        spans_overlap(self.x, tile.x) && spans_overlap(self.y, tile.y)
    }

    /// Moves for one tick, an axis at a time, so that the body slides along what it hits.
    pub fn advance(&mut self, level: &Level) {
        self.x = (self.x + self.velocity_x * TICK).clamp(0.0, level.width - Self::SIZE);
        if let Some(block) = self.block_hit(level) {
            self.x = stop_at(block.x, self.velocity_x);
            self.velocity_x = 0.0;
        }

        self.y += self.velocity_y * TICK;
        if let Some(block) = self.block_hit(level) {
            self.y = stop_at(block.y, self.velocity_y);
            self.velocity_y = 0.0;
        }

        let supports =
            |block: &Tile| self.y + Self::SIZE == block.y && spans_overlap(self.x, block.x);
        self.on_ground = level.blocks.iter().any(supports);
        if self.on_ground {
            self.velocity_y = 0.0;
        }
    }

    fn block_hit(&self, level: &Level) -> Option<Tile> {
        level.blocks.iter().copied().find(|&block| self.overlaps(block))
    }
}

fn spans_overlap(body: f32, tile: f32) -> bool {
    body < tile + 1.0 && tile < body + Body::SIZE
}

/// Where a body ends up, along one axis, when it runs into a block.
fn stop_at(block: f32, velocity: f32) -> f32 {
    if velocity > 0.0 { block - Body::SIZE } else { block + 1.0 }
}
