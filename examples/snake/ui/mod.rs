//! Drawing, with ratatui.

mod board;
mod colours;
mod widgets;
mod window;

pub use board::{board, level_map};
pub use colours::{MUTED, Skin};
pub use widgets::{button, dialog, dim, menu, page, tabs};
pub use window::{draw, fits};
