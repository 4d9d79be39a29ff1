//! `plain_serde`, which keeps format 1 although the cargo feature `serde` is on.

use serde::{Deserialize, Serialize};
use statemachine::machine;

use crate::formats::Format;
use crate::no_hooks;

#[machine(plain_serde, derive(Serialize, Deserialize), id(derive(Serialize)))]
#[derive(Serialize, Deserialize)]
enum Crawl {
    #[state(initial, push(Inventory))]
    Dungeon { floor: u8, loot: Vec<String> },
    #[state(push(Reading), pop)]
    Inventory,
    #[state(pop)]
    Reading { title: String, page: u16 },
}
no_hooks!(CrawlHooks: Dungeon, Inventory, Reading);

#[test]
#[cfg(feature = "slow")]
fn it_suits_a_text_format_without_deserialize_any() {
    let pinned = include_bytes!("pins/1/flat.json");
    let (game, _) = serde_json_core::from_slice::<CrawlMachine>(pinned).unwrap();

    let mut stored = [0; 256];
    let length = serde_json_core::to_slice(&game, &mut stored).unwrap();
    let compact = concat!(
        r#"[{"Dungeon":{"floor":3,"loot":["rope","lantern"]}},{"Inventory":null},"#,
        r#"{"Reading":{"title":"Of Moles","page":12}}]"#,
    );
    assert_eq!(std::str::from_utf8(&stored[..length]), Ok(compact));
}

#[test]
fn binary_states_and_ids_go_by_position() {
    let pinned = include_bytes!("pins/1/flat.bincode");
    let game: CrawlMachine = Format::Bincode.read(pinned).unwrap();
    assert_eq!(Format::Bincode.write(&game).unwrap(), pinned);
    assert_eq!(Format::Bincode.write(&CrawlId::Reading).unwrap(), [2, 0, 0, 0]);
}
