//! The way to keep saves in a text format without `deserialize_any`: with the feature `serde` off.

use serde::{Deserialize, Serialize};
use statemachine::machine;

#[machine]
#[derive(Serialize, Deserialize)]
enum Crawl {
    #[state(initial, push(Inventory))]
    Dungeon { floor: u8, loot: Vec<String> },
    #[state(push(Reading), pop)]
    Inventory,
    #[state(pop)]
    Reading { title: String, page: u16 },
}

impl CrawlHooks for Dungeon {}
impl CrawlHooks for Inventory {}
impl CrawlHooks for Reading {}

#[test]
fn a_save_in_format_1_loads_whole_and_is_stored_as_it_was() {
    let pinned = include_bytes!("../pins/1/flat.json");
    let (states, _) = serde_json_core::from_slice::<Vec<Crawl>>(pinned).unwrap();
    let game = CrawlMachine::from_stack(states).unwrap();

    let mut stored = [0; 256];
    let length = serde_json_core::to_slice(&game.stack().collect::<Vec<_>>(), &mut stored).unwrap();
    let compact = concat!(
        r#"[{"Dungeon":{"floor":3,"loot":["rope","lantern"]}},{"Inventory":null},"#,
        r#"{"Reading":{"title":"Of Moles","page":12}}]"#,
    );
    assert_eq!(std::str::from_utf8(&stored[..length]), Ok(compact));
}
