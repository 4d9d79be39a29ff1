//! Without the feature `serde`, serde's derives work alone.

use serde::{Deserialize, Serialize};
use statemachine::machine;

#[machine(id(derive(Serialize)))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Game {
    #[state(initial)]
    Menu,
}

impl GameHooks for Menu {}

#[test]
fn states_are_stored_in_format_1() {
    let save = serde_json::to_string(&(Game::Menu(Menu), GameId::Menu)).unwrap();
    assert_eq!(save, r#"[{"Menu":null},"Menu"]"#);
    assert_eq!(serde_json::from_str::<Game>(r#"{"Menu":null}"#).unwrap(), Game::Menu(Menu));
}
