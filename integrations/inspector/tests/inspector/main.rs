//! What a game sees of the inspector, and what the inspector serves. `tests/browser` has the page.

mod coverage;
mod fields;
mod folds;
mod hero;
mod lineage;
mod page;
mod recording;
mod server;
mod timers;
mod triggers;
