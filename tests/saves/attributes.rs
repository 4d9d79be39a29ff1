//! Each of serde's attributes, on a machine's enum and on a plain one.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use statemachine::machine;

use crate::formats::{self, Format};
use crate::no_hooks;

/// Declares an enum both ways. Each text must be refused by both, or be read by both and then
/// written alike.
macro_rules! compare {
    (
        $(#[$($on_enum:tt)*])* { $($(#[$($attr:tt)*])* $state:ident $({ $($field:tt)* })?),* }
        $($text:literal => $expected:expr),* $(,)?
    ) => {{
        #[derive(Serialize, Deserialize)]
        $(#[$($on_enum)*])*
        #[allow(dead_code, reason = "nothing builds a skipped variant")]
        enum Plain {
            $($(#[$($attr)*])* $state $({ $($field)* })?),*
        }

        #[machine]
        #[derive(Serialize, Deserialize)]
        $(#[$($on_enum)*])*
        enum Game {
            $(#[state(initial)] $(#[$($attr)*])* $state $({ $($field)* })?),*
        }
        no_hooks!(GameHooks: $($state),*);

        $(
            // Quotes that need no escape.
            let (text, expected) = ($text.replace('\'', "\""), $expected.replace('\'', "\""));
            assert_eq!(rewrite::<Plain>(&text), expected, "plain: {text}");
            assert_eq!(rewrite::<Game>(&text), expected, "machine: {text}");
        )*
    }};
}

const UNREAD: &str = "cannot be read";
const UNWRITTEN: &str = "cannot be written";

fn rewrite<T: Serialize + DeserializeOwned>(text: &str) -> String {
    match serde_json::from_str::<T>(text) {
        Ok(value) => serde_json::to_string(&value).unwrap_or(UNWRITTEN.into()),
        Err(_) => UNREAD.into(),
    }
}

#[track_caller]
fn assert_survives<T: Debug + PartialEq + Serialize + DeserializeOwned>(value: &T) {
    for format in formats::all() {
        assert_eq!(&format.read::<T>(&format.write(value).unwrap()).unwrap(), value, "{format:?}");
    }
}

/// Has no impl of serde's.
#[derive(Clone, Debug, Default, PartialEq)]
struct Handle;

mod as_text {
    use super::*;

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&value.to_string())
    }

    pub fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(|_| Error::custom("not a number"))
    }
}

#[test]
fn names() {
    compare!(
        #[serde(rename = "Other", rename_all = "snake_case", rename_all_fields = "camelCase")] {
            BossFight { hit_points: u8 },
            #[serde(rename = "shop", alias = "Store", rename_all = "kebab-case")]
            Market { gold_left: u8, #[serde(rename = "n", alias = "count")] items: u8 }
        }
        "{'boss_fight':{'hitPoints':1}}" => "{'boss_fight':{'hitPoints':1}}",
        "{'BossFight':{'hitPoints':1}}" => UNREAD,
        "{'Store':{'gold-left':1,'count':2}}" => "{'shop':{'gold-left':1,'n':2}}",
    );
}

#[test]
fn names_on_one_side() {
    compare!(
        #[serde(rename_all(serialize = "UPPERCASE"), rename_all_fields = "camelCase")] {
            #[serde(rename_all(serialize = "kebab-case"))] Cave { hit_points: u8 },
            #[serde(rename(deserialize = "in"), rename_all(deserialize = "PascalCase"))]
            Shop { gold_left: u8 }
        }
        "{'Cave':{'hitPoints':1}}" => "{'CAVE':{'hit-points':1}}",
        "{'Cave':{'hit_points':1}}" => UNREAD,
        "{'in':{'GoldLeft':1}}" => "{'SHOP':{'goldLeft':1}}",
    );
    compare!(
        #[serde(rename_all_fields(deserialize = "UPPERCASE"))] { Cave { hp: u8 } }
        "{'Cave':{'HP':1}}" => "{'Cave':{'hp':1}}",
    );
}

#[test]
fn deny_unknown_fields() {
    compare!({ Cave { hp: u8 } } "{'Cave':{'hp':1,'mp':2}}" => "{'Cave':{'hp':1}}");
    compare!(#[serde(deny_unknown_fields)] { Cave { hp: u8 } } "{'Cave':{'hp':1,'mp':2}}" => UNREAD);
}

#[test]
fn tags() {
    compare!(
        #[serde(tag = "t")] { Cave { hp: u8 }, Shop }
        "{'hp':1,'t':'Cave'}" => "{'t':'Cave','hp':1}",
        "{'t':'Shop','gold':3}" => "{'t':'Shop'}",
        "{'t':'Inn'}" => UNREAD,
    );
    compare!(
        #[serde(tag = "t", content = "c")] { Cave { t: u8 } }
        "{'c':{'t':1},'t':'Cave'}" => "{'t':'Cave','c':{'t':1}}",
    );
}

#[test]
fn untagged() {
    compare!(
        #[serde(untagged)] { Shop, Cave { hp: u8 } }
        "{'hp':1}" => "{'hp':1}",
        "null" => "null",
        "{}" => UNREAD,
    );
    compare!(
        { Cave { hp: u8 }, #[serde(untagged)] Shop { gold: u8 } }
        "{'Cave':{'hp':1}}" => "{'Cave':{'hp':1}}",
        "{'gold':1}" => "{'gold':1}",
    );
}

#[test]
fn other() {
    compare!(
        #[serde(tag = "t")] { Cave { hp: u8 }, #[serde(other)] Lost }
        "{'t':'Inn','beds':2}" => "{'t':'Lost'}",
        "{'t':'Lost'}" => "{'t':'Lost'}",
        "{'t':'Cave'}" => UNREAD,
    );
}

#[test]
fn skips() {
    compare!(
        {
            #[serde(skip)] Online { #[serde(default)] _socket: Handle },
            #[serde(skip_serializing)] Old { _hp: u8 },
            #[serde(skip_deserializing)] New { hp: u8 },
            Cave {
                #[serde(skip)] _texture: Handle,
                #[serde(skip_serializing)] _seed: u8,
                #[serde(skip_deserializing)] frame: u8,
                #[serde(skip_serializing_if = "Option::is_none")] key: Option<u8>
            }
        }
        "{'Online':{}}" => UNREAD,
        "{'Old':{'_hp':1}}" => UNWRITTEN,
        "{'New':{'hp':1}}" => UNREAD,
        "{'Cave':{'_seed':1,'frame':2}}" => "{'Cave':{'frame':0}}",
    );
}

#[test]
fn fields_with_default_flatten_or_a_function() {
    fn full() -> u8 {
        9
    }
    compare!(
        {
            Cave { #[serde(default)] floor: u8, #[serde(default = "full")] hp: u8 },
            Shop { gold: u8, #[serde(flatten)] wares: BTreeMap<String, u8> },
            Inn {
                #[serde(with = "as_text")] beds: u8,
                #[serde(serialize_with = "as_text::serialize")] out: u8,
                #[serde(deserialize_with = "as_text::deserialize")] back: u8
            }
        }
        "{'Cave':{}}" => "{'Cave':{'floor':0,'hp':9}}",
        "{'Shop':{'rope':2,'gold':1}}" => "{'Shop':{'gold':1,'rope':2}}",
        "{'Inn':{'beds':'1','out':2,'back':'3'}}" => "{'Inn':{'beds':'1','out':'2','back':3}}",
    );
}

#[test]
fn crate_and_expecting() {
    use serde as renamed;
    compare!(
        #[serde(crate = "renamed", expecting = "a screen")] { Cave { hp: u8 } }
        "{'Cave':{'hp':1}}" => "{'Cave':{'hp':1}}",
    );

    #[machine]
    #[derive(Debug, Deserialize)]
    #[serde(tag = "t", expecting = "a screen")]
    enum Screen {
        #[state(initial)]
        Menu,
    }
    no_hooks!(ScreenHooks: Menu);
    let error = serde_json::from_str::<Screen>("1").unwrap_err().to_string();
    assert!(error.contains("expected a screen"), "{error}");
}

#[test]
fn a_variants_function_gets_its_state() {
    #[machine]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Game {
        #[state(initial)]
        #[serde(with = "as_text")]
        Cave { floor: u8, texture: Handle },
    }
    no_hooks!(GameHooks: Cave);
    impl Display for Cave {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{}", self.floor)
        }
    }
    impl FromStr for Cave {
        type Err = std::num::ParseIntError;
        fn from_str(floor: &str) -> Result<Self, Self::Err> {
            Ok(Self { floor: floor.parse()?, texture: Handle })
        }
    }

    let cave = Game::Cave(Cave { floor: 3, texture: Handle });
    assert_eq!(serde_json::to_string(&cave).unwrap(), r#"{"Cave":"3"}"#);
    assert_survives(&cave);
}

#[test]
fn an_enum_that_is_converted_asks_nothing_of_its_fields() {
    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(into = "u8", try_from = "u8")]
    enum Game {
        #[state(initial)]
        Cave {
            #[serde(rename = "level")]
            floor: u8,
            texture: Handle,
        },
    }
    no_hooks!(GameHooks: Cave);
    impl From<Game> for u8 {
        fn from(Game::Cave(cave): Game) -> Self {
            cave.floor
        }
    }
    impl TryFrom<u8> for Game {
        type Error = &'static str;
        fn try_from(floor: u8) -> Result<Self, Self::Error> {
            (floor > 0).then(|| Cave { floor, texture: Handle }.into()).ok_or("no floor")
        }
    }

    let game = GameMachine::start(Cave { floor: 255, texture: Handle });
    assert_eq!(serde_json::to_string(&game).unwrap(), "[255]");
    assert_eq!(rewrite::<GameMachine>("[0]"), UNREAD);
    assert_survives(&game);
}

#[test]
fn from_alone_leaves_writing_as_it_was() {
    #[derive(Deserialize)]
    enum Stored {
        Cave { floor: u8 },
    }

    #[machine]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(from = "Stored")]
    enum Game {
        #[state(initial)]
        Cave { floor: u8 },
    }
    no_hooks!(GameHooks: Cave);
    impl From<Stored> for Game {
        fn from(Stored::Cave { floor }: Stored) -> Self {
            Cave { floor }.into()
        }
    }

    let cave = Game::Cave(Cave { floor: 3 });
    assert_eq!(Format::Bincode.read::<Game>(&Format::Bincode.write(&cave).unwrap()).unwrap(), cave);
}

#[test]
fn bounds_on_the_enum_a_variant_or_one_side() {
    trait Rules {
        type Board;
    }
    struct Chess;
    impl Rules for Chess {
        type Board = u8;
    }

    #[machine(derive(Serialize, Deserialize))]
    #[derive(Serialize, Deserialize)]
    #[serde(bound(serialize = "R::Board: Serialize"))]
    enum Game<R: Rules, T> {
        #[state(initial, push(Scoring))]
        #[serde(bound(deserialize = "R::Board: Deserialize<'de>"))]
        Playing { boards: Vec<R::Board> },
        #[serde(bound = "T: Display + FromStr")]
        Scoring {
            #[serde(with = "as_text")]
            score: T,
        },
    }
    impl<R: Rules, T> GameHooks<R, T> for Playing<R> {}
    impl<R: Rules, T> GameHooks<R, T> for Scoring<T> {}

    let save = r#"[{"Playing":{"boards":[1]}},{"Scoring":{"score":"2"}}]"#;
    assert_eq!(rewrite::<GameMachine<Chess, u8>>(save), save);
}

#[test]
fn own_types_with_parameters() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Bag<T>(Vec<T>, u8);

    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Game<T, U, const N: usize = 1> {
        #[state(initial, push(Marker, Drawing))]
        Carrying(Bag<T>),
        #[state(push(Drawing))]
        Marker(PhantomData<[U; N]>),
        Drawing(#[serde(skip)] Option<U>),
    }
    impl<T, U, const N: usize> GameHooks<T, U, N> for Bag<T> {}
    impl<T, U, const N: usize> GameHooks<T, U, N> for PhantomData<[U; N]> {}
    impl<T, U, const N: usize> GameHooks<T, U, N> for Option<U> {}

    let states = [Bag(vec![1], 2).into(), PhantomData.into(), None.into()];
    assert_survives(&GameMachine::<u8, Handle>::from_stack(states).unwrap());
}

#[test]
fn borrow() {
    #[machine(derive(Deserialize))]
    #[derive(Deserialize)]
    enum Sign<'a> {
        #[state(initial, push(Quoted))]
        #[serde(bound = "")]
        Shown {
            #[serde(borrow)]
            text: Cow<'a, str>,
        },
        #[serde(borrow)]
        Quoted(Cow<'a, str>),
    }
    impl<'a> SignHooks<'a> for Shown<'a> {}
    impl<'a> SignHooks<'a> for Cow<'a, str> {}

    let save = r#"[{"Shown":{"text":"a"}},{"Quoted":"b"}]"#;
    let sign: SignMachine = serde_json::from_str(save).unwrap();
    assert!(matches!(sign.find(), Some(Shown { text: Cow::Borrowed("a") })));
    assert!(matches!(sign.find(), Some(Cow::Borrowed("b"))));
}

#[test]
fn remote() {
    type Number = u8;

    enum Foreign {
        Level(u8),
    }

    #[machine]
    #[derive(Serialize)]
    #[serde(remote = "Foreign")]
    enum Mirror {
        #[state(initial)]
        Level(Number),
    }
    no_hooks!(MirrorHooks: u8);

    let json = Mirror::serialize(&Foreign::Level(3), serde_json::value::Serializer).unwrap();
    assert_eq!(json.to_string(), r#"{"Level":3}"#);
}

#[test]
fn a_call_by_the_enums_name_uses_the_same_format() {
    #[machine]
    #[derive(Serialize, Deserialize)]
    enum Game {
        #[state(initial)]
        Menu,
    }
    no_hooks!(GameHooks: Menu);

    let menu = Game::deserialize(serde_json::json!({ "Menu": {} })).unwrap();
    assert_eq!(
        menu.serialize(serde_json::value::Serializer).unwrap().to_string(),
        r#"{"Menu":{}}"#
    );
}

#[test]
fn rkyvs_derives_of_the_same_names_stay_on_the_enum_and_its_structs() {
    mod rkyv {
        pub use std::fmt::Debug as Serialize;
    }

    #[machine]
    #[derive(rkyv::Serialize, Serialize)]
    enum Game {
        #[state(initial)]
        Menu,
    }
    no_hooks!(GameHooks: Menu);

    assert_eq!(format!("{:?}", Game::Menu(Menu)), "Menu(Menu)");
    assert_eq!(serde_json::to_string(&Game::Menu(Menu)).unwrap(), r#"{"Menu":{}}"#);
}

#[test]
fn what_a_tag_stores_is_as_in_format_1() {
    #[machine]
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "t", content = "c")]
    enum Game {
        #[state(initial)]
        Menu,
    }
    no_hooks!(GameHooks: Menu);

    assert_eq!(rewrite::<Game>(r#"{"t":"Menu","c":null}"#), r#"{"t":"Menu","c":null}"#);
}
