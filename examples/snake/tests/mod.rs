//! Plays the game with scripted keys, and judges it by what the terminal shows.

mod player;
mod rules;
mod saves;
mod screens;

use crate::ScreenMachine;

#[test]
fn readme_shows_this_machine() {
    // Git may check the README out with CRLF line ends.
    let readme = include_str!("../../../README.md").replace("\r\n", "\n");
    let diagram = ScreenMachine::GRAPH.mermaid().to_string();
    let block = format!("```mermaid\n{}\n```", diagram.trim_end());
    assert!(readme.contains(&block), "README.md lacks:\n{block}");
}
