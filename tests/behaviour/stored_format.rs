//! Saves in format version 1, which every release must load.
//!
//! The files in `saves/` stand for those on players' disks. Add to them, but never edit one.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use statemachine::{Next, Status, machine};

use crate::log::{during, impl_for, log_lifecycle};

const FLAT: &str = include_str!("saves/flat.json");
const NESTED: &str = include_str!("saves/nested.json");

#[machine(derive(Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Crawl {
    #[state(initial, push(Inventory))]
    Dungeon { floor: u8, loot: Vec<String> },
    #[state(push(Reading), pop)]
    Inventory,
    #[state(pop)]
    Reading(Book),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Book {
    title: String,
    page: u16,
}

#[machine(derive(Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Ship {
    #[state(initial, children(AtSea), push(Chart))]
    Voyage {
        day: u32,
        weather: WeatherMachine,
    },
    #[state(children(Drifting, Sailing))]
    AtSea,
    #[state(goto(Sailing))]
    Drifting,
    Sailing {
        knots: f32,
    },
    #[state(children(Plotting), pop)]
    Chart {
        zoom: u8,
    },
    Plotting {},
}

#[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Weather {
    #[state(initial)]
    Storm { strength: u8 },
}

impl_for!(CrawlHooks: Dungeon, Inventory, Book => {});
impl_for!(ShipHooks: Voyage, AtSea, Drifting, Sailing, Chart, Plotting => { log_lifecycle!(); });
impl WeatherHooks for Storm {}

fn load<M: DeserializeOwned>(save: &str) -> M {
    serde_json::from_str(save).unwrap()
}

#[track_caller]
fn assert_holds<'a, S: Debug + PartialEq + 'a>(
    stack: impl Iterator<Item = &'a S>,
    states: &'a [S],
) {
    assert_eq!(Vec::from_iter(stack), Vec::from_iter(states));
}

#[track_caller]
fn assert_saved_unchanged<M: Serialize + DeserializeOwned>(save: &str) {
    let saved_again = serde_json::to_value(load::<M>(save)).unwrap();
    assert_eq!(saved_again, load::<Value>(save));
}

#[test]
fn the_flat_save_loads_whole() {
    let dungeon = Dungeon { floor: 3, loot: vec!["rope".into(), "lantern".into()] };
    let book = Book { title: "Of Moles".into(), page: 12 };
    assert_holds(
        load::<CrawlMachine>(FLAT).stack(),
        &[dungeon.into(), Inventory.into(), book.into()],
    );
}

#[test]
fn the_nested_save_loads_whole() {
    let weather = WeatherMachine::start(Storm { strength: 7 });
    assert_holds(
        load::<ShipMachine>(NESTED).stack(),
        &[
            Voyage { day: 41, weather }.into(),
            AtSea.into(),
            Sailing { knots: 6.5 }.into(),
            Chart { zoom: 2 }.into(),
            Plotting {}.into(),
        ],
    );
}

#[test]
fn the_nested_saves_lower_layer_is_paused() {
    let mut ship: ShipMachine = load(NESTED);
    assert_eq!(
        during(|| assert_eq!(ship.apply(Next::<Ship, Chart>::pop()), Status::Changed)),
        "Plotting.exit, Chart.exit, Voyage.resume, AtSea.resume, Sailing.resume"
    );
}

#[test]
fn saving_again_gives_the_same_json() {
    assert_saved_unchanged::<CrawlMachine>(FLAT);
    assert_saved_unchanged::<ShipMachine>(NESTED);
}
