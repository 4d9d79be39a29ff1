//! Saves that every release must load.
//!
//! The files in `pins/`, in a folder for each version of the format, stand for those on players'
//! disks. Add to them, but never edit one.

use std::fmt::Debug;
use std::fs;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statemachine::machine;

use crate::formats::{self, Format};
use crate::no_hooks;

#[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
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

#[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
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

#[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Race", rename_all = "snake_case", rename_all_fields = "camelCase")]
enum Rally {
    #[state(initial, push(PitStop))]
    OnTrack {
        best_lap: Option<u32>,
        tyres: Tyres,
    },
    #[state(push(Replay))]
    #[serde(rename = "pit")]
    PitStop(Crew),
    #[state(push(Photo))]
    Replay(#[serde(skip)] Film),
    Photo(Box<Camera>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Tyres {
    Worn { laps: u8 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Crew;

#[derive(Debug, Default, PartialEq)]
struct Film;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Camera(i8, i8);

#[machine(update(dt: f32), clock = update.dt, derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Siege {
    #[state(initial, timed, children(Volley))]
    Assault { wave: u8, elapsed: f32, ram: RamMachine, fuse: FuseMachine },
    #[state(after(2.0, push(Parley)))]
    Volley,
    #[state(timed, pop)]
    Parley(Terms),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Terms {
    elapsed: f32,
    gold: u32,
}

#[machine(clock = update, derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Ram {
    #[state(initial, after(60, goto(Swinging)))]
    Swinging,
}

#[machine(update(dt: Duration), clock = update.dt, derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Fuse {
    #[state(initial, timed)]
    Burning,
}

no_hooks!(CrawlHooks: Dungeon, Inventory, Book);
no_hooks!(ShipHooks: Voyage, AtSea, Drifting, Sailing, Chart, Plotting);
no_hooks!(WeatherHooks: Storm);
no_hooks!(RallyHooks: OnTrack, Crew, Film, Box<Camera>);
no_hooks!(SiegeHooks: Assault, Volley, Terms);
no_hooks!(RamHooks: Swinging);
no_hooks!(FuseHooks: Burning);

fn flat() -> CrawlMachine {
    let dungeon = Dungeon { floor: 3, loot: vec!["rope".into(), "lantern".into()] };
    let book = Book { title: "Of Moles".into(), page: 12 };
    CrawlMachine::from_stack([dungeon.into(), Inventory.into(), book.into()]).unwrap()
}

fn nested() -> ShipMachine {
    let states = [
        Voyage { day: 41, weather: WeatherMachine::start(Storm { strength: 7 }) }.into(),
        AtSea.into(),
        Sailing { knots: 6.5 }.into(),
        Chart { zoom: 2 }.into(),
        Plotting {}.into(),
    ];
    ShipMachine::from_stack(states).unwrap()
}

fn renamed() -> RallyMachine {
    let on_track = OnTrack { best_lap: Some(61), tyres: Tyres::Worn { laps: 9 } };
    let states = [on_track.into(), Crew.into(), Film.into(), Box::new(Camera(-1, 2)).into()];
    RallyMachine::from_stack(states).unwrap()
}

fn timed() -> SiegeMachine {
    let ram = RamMachine::start(Swinging { elapsed: 17 });
    let fuse = FuseMachine::start(Burning { elapsed: Duration::from_millis(1500) });
    let states = [
        Assault { wave: 2, elapsed: 12.5, ram, fuse }.into(),
        Volley { elapsed: 0.75 }.into(),
        Terms { elapsed: 0.25, gold: 500 }.into(),
    ];
    SiegeMachine::from_stack(states).unwrap()
}

fn path(version: u8, name: &str, format: Format) -> String {
    let extension = format!("{format:?}").to_lowercase();
    format!("{}/pins/{version}/{name}.{extension}", env!("CARGO_MANIFEST_DIR"))
}

/// Each version from `since` loads, as a manager and as a list, and the last is written today.
fn assert_pinned<M, State>(name: &str, since: u8, machine: &M, states: Vec<&State>)
where
    M: Debug + PartialEq + Serialize + DeserializeOwned,
    State: Debug + PartialEq + Serialize + DeserializeOwned,
{
    for format in formats::all() {
        // Format 1 could not be written as TOML, and text is the same in formats 2 and 3.
        let last = if formats::TEXT.contains(&format) { 2 } else { 3 };
        let first = if format == Format::Toml { since.max(2) } else { since };
        for path in (first..=last).map(|version| path(version, name, format)) {
            let save = fs::read(&path).unwrap();
            assert_eq!(&format.read::<M>(&save).expect(&path), machine, "{path}");
            let list: Vec<State> = format.read(&save).expect(&path);
            assert_eq!(Vec::from_iter(&list), states, "{path}");
        }
        let latest = fs::read(path(last, name, format)).unwrap();
        assert_eq!(format.write(machine).unwrap(), latest, "{format:?}");
        assert_eq!(format.write(&states).unwrap(), latest, "{format:?}");
    }
}

#[test]
fn a_flat_machine() {
    assert_pinned("flat", 1, &flat(), flat().stack().collect());
}

#[test]
fn parents_and_an_inner_machine() {
    assert_pinned("nested", 1, &nested(), nested().stack().collect());
}

#[test]
fn renamed_states_and_own_types() {
    assert_pinned("renamed", 1, &renamed(), renamed().stack().collect());
}

#[test]
fn timed_states() {
    assert_pinned("timed", 2, &timed(), timed().stack().collect());
}
