//! The game of snake itself, which knows nothing of states or terminals.

mod board;
mod grid;
mod level;
mod variants;

pub use board::{Board, Ending};
pub use grid::{Cell, Direction, HEIGHT, WIDTH};
pub use level::Level;
pub use variants::{Difficulty, Edges, Growth};
