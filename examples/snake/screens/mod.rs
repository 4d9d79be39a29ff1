//! The machine's states, a module for each screen.

mod confirm;
mod game_over;
mod level_select;
mod menu;
mod notice;
mod options;
mod paused;
mod playing;

pub use confirm::{Answer, Confirm, Question};
pub use game_over::GameOver;
pub use level_select::LevelSelect;
pub use menu::Menu;
pub use notice::Notice;
pub use options::{ColourTab, Options, RulesTab};
pub use paused::{Abandon, Paused};
pub use playing::Playing;
