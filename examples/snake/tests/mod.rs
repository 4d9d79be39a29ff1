//! Plays the game with scripted keys, and judges it by what the terminal shows.

mod coverage;
mod player;
mod rules;
mod saves;
mod screens;

use crate::ScreenMachine;

#[test]
fn the_guide_shows_this_machine() {
    // Git may check the page out with CRLF line ends.
    let page = include_str!("../../../docs/diagrams.md").replace("\r\n", "\n");
    let diagram = ScreenMachine::GRAPH.mermaid().to_string();
    let block = format!("```mermaid\n{}\n```", diagram.trim_end());
    assert!(page.contains(&block), "docs/diagrams.md lacks:\n{block}");
}
