//! States that hold a type of the user's, which may write itself in any shape.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::fields::{assert_fails, reload};
use crate::formats::{self, BINARY, Format};

/// A release whose one state holds a `Room`.
macro_rules! release {
    ($module:ident { $room:item }) => {
        mod $module {
            use super::*;

            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            $room

            #[statemachine::machine]
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            pub enum Game {
                #[state(initial)]
                Cave(Room),
            }

            impl GameHooks for Room {}
        }
    };
}

release!(named { pub struct Room { pub x: u8, pub y: u8 } });
release!(unnamed { pub struct Room(pub u8, pub u8); });
release!(bare { pub struct Room; });

const NAMED: named::Game = named::Game::Cave(named::Room { x: 1, y: 2 });
const UNNAMED: unnamed::Game = unnamed::Game::Cave(unnamed::Room(1, 2));

#[track_caller]
fn assert_self_described<M: Debug + PartialEq + DeserializeOwned>(from: impl Serialize, to: &M) {
    for format in formats::among(&[Format::Json, Format::MessagePack, Format::Cbor]) {
        assert_eq!(reload::<M>(format, &from).as_ref(), Ok(to), "{format:?}");
    }
}

#[test]
fn a_structs_fields_go_by_name() {
    release!(swapped { pub struct Room { pub y: u8, pub x: u8 } });
    for format in formats::all() {
        assert_eq!(reload(format, NAMED), Ok(swapped::Game::Cave(swapped::Room { y: 2, x: 1 })));
    }
}

#[test]
fn one_shape_is_not_taken_for_another() {
    for &format in BINARY {
        assert_fails(format, reload::<named::Game>(format, UNNAMED), "without named fields");
        assert_fails(format, reload::<bare::Game>(format, UNNAMED), "without named fields");
        assert_fails(format, reload::<unnamed::Game>(format, NAMED), "invalid type");
        let bare = bare::Game::Cave(bare::Room);
        assert_fails(format, reload::<unnamed::Game>(format, bare), "invalid type");
    }
}

#[test]
fn an_enum_with_a_tag_or_none_sees_its_fields_names() {
    release!(tagged { #[serde(tag = "t")] pub enum Room { Lit { torches: u8 } } });
    release!(untagged { #[serde(untagged)] pub enum Room { Dark, Empty {}, Lit { x: u8 } } });

    let lit = tagged::Game::Cave(tagged::Room::Lit { torches: 2 });
    assert_self_described(&lit, &lit);
    for room in [untagged::Room::Dark, untagged::Room::Empty {}] {
        let game = untagged::Game::Cave(room);
        assert_self_described(&game, &game);
    }
}

#[test]
fn a_struct_may_gain_or_lose_a_flattened_field() {
    release!(flat { pub struct Room { pub x: u8, #[serde(flatten)] pub rest: BTreeMap<String, u8> } });

    let flat = flat::Game::Cave(flat::Room { x: 1, rest: [("y".into(), 2)].into() });
    assert_self_described(NAMED, &flat);
    assert_self_described(&flat, &flat);
    assert_self_described(&flat, &NAMED);
}

#[test]
fn a_miscounted_struct_is_not_saved() {
    struct Room;
    impl Serialize for Room {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.serialize_struct("Room", 2)?.end()
        }
    }

    #[statemachine::machine]
    #[derive(Serialize)]
    enum Game {
        #[state(initial)]
        Cave(Room),
    }
    impl GameHooks for Room {}

    let error = Format::Bincode.write(&Game::Cave(Room)).unwrap_err().to_string();
    assert!(error.contains("announced 2 fields, and wrote 0"), "{error}");
}
