//! A save from one release of a game, loaded by another.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{self, BINARY, Format};

/// A release, in which every state may stand on any other.
macro_rules! release {
    ($module:ident $(#[$on_enum:meta])* {
        $($(#[$($attr:tt)*])* $state:ident $({ $($field:tt)* })?),*
    }) => {
        mod $module {
            use serde::{Deserialize, Serialize};

            #[statemachine::machine(unbounded, derive(Debug, Serialize, Deserialize))]
            #[derive(Debug, Serialize, Deserialize)]
            $(#[$on_enum])*
            pub enum Game {
                #[state(initial, push(Hub, $($state),*))]
                Hub,
                $(#[state(push(Hub))] $(#[$($attr)*])* $state $({ $($field)* })?),*
            }

            impl GameHooks for Hub {}
            $(impl GameHooks for $state {})*
        }
    };
}

release!(first { Cave { hp: u8 }, Shop, Map });

/// `[Hub, Cave, Hub, Shop]`.
fn save(format: Format) -> Vec<u8> {
    use first::*;
    let states = [Hub.into(), Cave { hp: 7 }.into(), Hub.into(), Shop.into()];
    format.write(&GameMachine::from_stack(states).unwrap()).unwrap()
}

/// The states but for `Hub`, without the variants around them.
fn load<State: Debug + DeserializeOwned, M: DeserializeOwned>(
    format: Format,
    save: &[u8],
) -> Result<String, String> {
    let states = format.read::<Vec<State>>(save).map_err(|error| error.to_string());
    assert_eq!(format.read::<M>(save).is_ok(), states.is_ok(), "{format:?}");
    let inside = |state: &State| format!("{state:?}").split(['(', ')']).nth(1).unwrap().to_owned();
    Ok(Vec::from_iter(states?.iter().map(inside).filter(|state| state != "Hub")).join(", "))
}

macro_rules! load {
    ($module:ident, $format:expr, $save:expr) => {
        load::<$module::Game, $module::GameMachine>($format, $save.as_ref())
    };
}

macro_rules! assert_loads {
    ($module:ident, $formats:expr, $states:expr) => {
        for format in $formats {
            assert_eq!(load!($module, format, save(format)).as_deref(), Ok($states), "{format:?}");
        }
    };
}

const AS_SAVED: &str = "Cave { hp: 7 }, Shop";

#[test]
fn states_may_be_added_reordered_or_removed() {
    release!(added { Inn, Cave { hp: u8 }, Forge { heat: u32 }, Shop, Map });
    release!(reordered { Map, Shop, Cave { hp: u8 } });
    release!(removed { Shop, Cave { hp: u8 } });
    assert_loads!(added, formats::all(), AS_SAVED);
    assert_loads!(reordered, formats::all(), AS_SAVED);
    assert_loads!(removed, formats::all(), AS_SAVED);
}

#[test]
fn a_state_may_be_configured_out() {
    #[statemachine::machine(derive(Deserialize))]
    #[derive(Deserialize)]
    enum Game {
        #[cfg(any())]
        Inspector,
        #[state(initial)]
        Map,
        #[state(initial)]
        Hub,
    }
    crate::no_hooks!(GameHooks: Map, Hub);

    for format in formats::all() {
        let save = format.write(&first::GameMachine::start(first::Hub)).unwrap();
        assert_eq!(format.read::<GameMachine>(&save).unwrap().id(), Some(GameId::Hub));
    }
}

#[test]
fn a_state_that_is_gone_is_an_error() {
    release!(no_shop { Cave { hp: u8 }, Map });
    for format in formats::all() {
        let error = load!(no_shop, format, save(format)).unwrap_err();
        let cause = if format.is_positional() { "a state that is gone" } else { "Shop" };
        assert!(!format.explains() || error.contains(cause), "{format:?}: {error}");
    }
}

#[test]
fn a_skipped_state_shifts_no_other() {
    release!(skipping { #[serde(skip)] Loading, Cave { hp: u8 }, Shop, Map });
    use skipping::*;
    assert_loads!(skipping, formats::all(), AS_SAVED);
    for format in formats::all() {
        let above_hub = |state| GameMachine::from_stack([Hub.into(), state]).unwrap();
        let save = format.write(&above_hub(Shop.into())).unwrap();
        assert_eq!(load!(skipping, format, save).unwrap(), "Shop");
        assert!(format.write(&above_hub(Loading.into())).is_err());
    }
}

#[test]
fn rename_and_alias_keep_an_old_name() {
    release!(renamed {
        #[serde(rename = "Shop")] Market,
        #[serde(alias = "Pit", alias = "Cave")] Dungeon { hp: u8 }
    });
    assert_loads!(renamed, formats::all(), "Dungeon { hp: 7 }, Market");
}

#[test]
fn other_stands_in_for_a_state_that_is_gone() {
    release!(fallback { Cave { hp: u8 }, #[serde(other)] Lost });
    use fallback::*;
    assert_loads!(fallback, formats::all(), "Cave { hp: 7 }, Lost");
    for format in formats::all() {
        let save = format.write(&GameMachine::from_stack([Hub.into(), Lost.into()]).unwrap());
        assert_eq!(load!(fallback, format, save.unwrap()).unwrap(), "Lost");
    }
}

#[test]
fn a_state_may_lose_its_last_field_or_gain_its_first() {
    release!(swapped { Cave, Shop { #[serde(default)] gold: u32 } });
    let can_skip = formats::all().filter(|format| !format.is_positional());
    assert_loads!(swapped, can_skip, "Cave, Shop { gold: 0 }");

    for (format, format_1) in [
        (Format::Json, r#"[{"Hub":null},{"Cave":{"hp":7}},{"Hub":null},{"Shop":null}]"#),
        (Format::Ron, "[Hub(()), Cave((hp: 7)), Hub(()), Shop(())]"),
        (Format::Ron, "[Hub(Hub), Cave(Cave(hp: 7)), Hub(Hub), Shop(Shop)]"),
        (Format::Ron, "#![enable(unwrap_variant_newtypes)] [Hub(), Cave(hp: 7), Hub(), Shop()]"),
    ] {
        for format in formats::among(&[format]) {
            assert_eq!(load!(swapped, format, format_1).unwrap(), "Cave, Shop { gold: 0 }");
        }
    }
}

#[test]
fn so_it_may_under_a_tag() {
    release!(inside #[serde(tag = "t")] { Cave, Shop { #[serde(default)] gold: u32 } });
    release!(beside #[serde(tag = "t", content = "c")] { Cave, Shop { #[serde(default)] gold: u32 } });

    let save = r#"[{"t":"Hub"},{"t":"Cave","hp":7},{"t":"Hub"},{"t":"Shop"}]"#;
    assert_eq!(load!(inside, Format::Json, save).unwrap(), "Cave, Shop { gold: 0 }");
    let save = r#"[{"t":"Hub","c":null},{"t":"Cave","c":{"hp":7}},
        {"t":"Hub","c":null},{"c":null,"t":"Shop"}]"#;
    assert_eq!(load!(beside, Format::Json, save).unwrap(), "Cave, Shop { gold: 0 }");
}

#[test]
fn a_new_field_without_a_default_and_a_denied_old_one_are_errors() {
    release!(needy { Cave { hp: u8 }, Shop { gold: u32 } });
    release!(strict #[serde(deny_unknown_fields)] { Cave, Shop });
    for format in formats::all().filter(|format| !format.is_positional()) {
        let error = load!(needy, format, save(format)).unwrap_err();
        assert!(error.contains("`gold`"), "{error}");
        let error = load!(strict, format, save(format)).unwrap_err();
        assert!(error.contains("`hp`"), "{error}");
    }
}

#[test]
fn what_is_neither_a_unit_nor_a_map_is_no_state() {
    for contents in ["5", "\"Hub\"", "[1]", "true"] {
        let error = load!(first, Format::Json, format!(r#"[{{"Hub":{contents}}}]"#)).unwrap_err();
        assert!(error.contains("invalid type"), "{error}");
    }
    assert!(load!(first, Format::Json, r#"["Hub","Cave"]"#).is_err());
}

#[test]
fn a_list_of_the_plain_enum_that_a_machine_replaces_loads() {
    #[derive(Serialize)]
    enum Plain {
        Hub,
        Cave { hp: u8 },
        Shop,
    }

    let states = vec![Plain::Hub, Plain::Cave { hp: 7 }, Plain::Hub, Plain::Shop];
    for format in
        formats::among(&[Format::Json, Format::RonUnwrapped, Format::Toml, Format::Bincode])
    {
        assert_eq!(load!(first, format, format.write(&states).unwrap()).unwrap(), AS_SAVED);
    }
}

#[test]
fn in_format_2_the_bytes_of_a_lost_field_are_not_taken_for_a_state() {
    release!(after { Cave });

    let state = |name: &'static str, position: u32| (255_u32, name, position);
    // In bincode, that is the position of `Hub`.
    let gold = 0_u32;
    let save = (3_u64, state("Hub", 0), state("Cave", 1), gold, state("Hub", 0));
    let save = Format::Bincode.write(&save).unwrap();
    let error = Format::Bincode.read::<after::GameMachine>(&save).unwrap_err().to_string();
    assert!(error.contains("not all stored in one version"), "{error}");
}

#[test]
fn a_save_that_is_cut_short_is_an_error() {
    for &format in BINARY {
        let save = save(format);
        for length in 0..save.len() {
            assert!(load!(first, format, save[..length]).is_err(), "{format:?}, {length}");
        }
    }
}

#[test]
fn a_machine_may_lie_in_what_serde_buffers() {
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(tag = "version")]
    enum File {
        One { game: first::GameMachine },
    }

    let self_describing = [Format::Json, Format::Toml, Format::MessagePack, Format::Cbor];
    for format in formats::among(&self_describing) {
        let file = File::One { game: format.read(&save(format)).unwrap() };
        let loaded: File = format.read(&format.write(&file).unwrap()).unwrap();
        assert_eq!(format!("{loaded:?}"), format!("{file:?}"));
    }
}

#[test]
#[cfg(feature = "slow")]
fn a_state_may_be_named_like_one_of_rons_values() {
    #[statemachine::machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Hand {
        #[state(initial, push(Some))]
        None,
        Some {
            item: u8,
        },
    }
    crate::no_hooks!(HandHooks: None, Some);

    let hand = HandMachine::from_stack([None.into(), Some { item: 1 }.into()]).unwrap();
    for format in formats::all() {
        assert_eq!(format.read::<HandMachine>(&format.write(&hand).unwrap()).unwrap(), hand);
    }
    let format_1: HandMachine = Format::Ron.read(b"[None(None)]").unwrap();
    assert_eq!(format_1, HandMachine::start(None));
}
