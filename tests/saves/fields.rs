//! A state whose fields have changed since it was saved, with the player's gold stored behind it.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{self, Format};

/// A release with one state.
macro_rules! release {
    ($module:ident $(#[$on_enum:meta])* { $(#[$attr:meta])* $state:ident $($fields:tt)? }) => {
        mod $module {
            use serde::{Deserialize, Serialize};

            #[statemachine::machine(derive(Debug, PartialEq, Serialize, Deserialize))]
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            $(#[$on_enum])*
            pub enum Game {
                #[state(initial)]
                $(#[$attr])*
                $state $($fields)?,
            }

            impl GameHooks for $state {}
        }
    };
}

release!(first { Cave { hp: u32, floor: u32 } });

#[derive(Serialize, Deserialize)]
struct Save<M> {
    game: M,
    gold: u32,
}

/// What `game` loads as. The gold must not change.
pub fn reload<M: DeserializeOwned>(format: Format, game: impl Serialize) -> Result<M, String> {
    let save = format.write(&Save { game, gold: 500 }).unwrap();
    let loaded: Save<M> = format.read(&save).map_err(|error| error.to_string())?;
    assert_eq!(loaded.gold, 500, "{format:?}");
    Ok(loaded.game)
}

fn load<M: DeserializeOwned>(format: Format) -> Result<M, String> {
    reload(format, first::GameMachine::start(first::Cave { hp: 7, floor: 3 }))
}

#[track_caller]
fn assert_loads<M: Debug + PartialEq + DeserializeOwned>(game: &M) {
    for format in formats::all() {
        assert_eq!(load::<M>(format).as_ref(), Ok(game), "{format:?}");
    }
}

#[track_caller]
pub fn assert_fails(format: Format, loaded: Result<impl Debug, String>, cause: &str) {
    let error = loaded.expect_err(&format!("{format:?}"));
    assert!(!format.explains() || error.contains(cause), "{format:?}: {error}");
}

#[track_caller]
fn assert_skips_or_fails<M: Debug + PartialEq + DeserializeOwned>(game: &M, subject: &str) {
    for format in formats::all() {
        if format.is_positional() {
            assert_fails(format, load::<M>(format), &format!("{subject} was saved with a field"));
        } else {
            assert_eq!(load::<M>(format).as_ref(), Ok(game), "{format:?}");
        }
    }
}

#[test]
fn fields_may_change_places() {
    release!(next { Cave { floor: u32, hp: u32 } });
    assert_loads(&next::GameMachine::start(next::Cave { floor: 3, hp: 7 }));
}

#[test]
fn a_new_field_may_have_a_default_or_be_an_option() {
    release!(next { Cave { #[serde(default)] torches: u8, hp: u32, key: Option<u8>, floor: u32 } });
    assert_loads(&next::GameMachine::start(next::Cave { torches: 0, hp: 7, key: None, floor: 3 }));
}

#[test]
fn a_renamed_field_may_have_an_alias() {
    release!(next { Cave { #[serde(alias = "floor")] depth: u32, #[serde(rename = "hp")] life: u32 } });
    assert_loads(&next::GameMachine::start(next::Cave { depth: 3, life: 7 }));
}

#[test]
fn any_other_new_or_renamed_field_is_an_error() {
    release!(added { Cave { hp: u32, floor: u32, torches: u32 } });
    release!(renamed { Cave { hp: u32, depth: u32 } });
    for format in formats::all() {
        assert_fails(format, load::<added::GameMachine>(format), "`torches`");
        let cause = if format.is_positional() { "cannot skip" } else { "`depth`" };
        assert_fails(format, load::<renamed::GameMachine>(format), cause);
    }
}

#[test]
fn a_removed_field_is_skipped_or_an_error() {
    release!(one { Cave { hp: u32 } });
    release!(both { Cave });
    assert_skips_or_fails(&one::GameMachine::start(one::Cave { hp: 7 }), "the state `Cave`");
    assert_skips_or_fails(&both::GameMachine::start(both::Cave), "the state `Cave`");
}

#[test]
fn a_retired_field_may_still_be_read() {
    release!(next { Cave { hp: u32, #[serde(skip_serializing, default)] floor: u32 } });
    let cave = |floor| next::GameMachine::start(next::Cave { hp: 7, floor });
    assert_loads(&cave(3));
    for format in formats::all() {
        assert_eq!(reload(format, cave(3)), Ok(cave(0)), "{format:?}");
    }
}

#[test]
fn a_removed_states_fields_are_skipped_or_an_error() {
    release!(other {
        #[serde(other)]
        Town
    });
    release!(alias {
        #[serde(alias = "Cave")]
        Town
    });
    assert_skips_or_fails(&other::GameMachine::start(other::Town), "a state that is gone");
    assert_skips_or_fails(&alias::GameMachine::start(alias::Town), "the state `Cave`");
}

#[test]
fn a_removed_field_may_be_denied() {
    release!(strict #[serde(deny_unknown_fields)] { Cave { hp: u32 } });
    for format in formats::all() {
        let cause = if format.is_positional() { "cannot skip" } else { "`floor`" };
        assert_fails(format, load::<strict::GameMachine>(format), cause);
    }
}

#[test]
fn a_field_may_be_left_out_even_the_last() {
    release!(aim { Aim { #[serde(skip_serializing_if = "Option::is_none")] target: Option<u8> } });
    for format in formats::all() {
        for target in [None, Some(4)] {
            let game = aim::GameMachine::start(aim::Aim { target });
            assert_eq!(reload(format, &game), Ok(game), "{format:?}");
        }
    }
}

#[test]
#[cfg(feature = "slow")]
fn so_it_may_under_a_tag() {
    release!(aim #[serde(tag = "t", content = "c")] {
        Aim { #[serde(skip_serializing_if = "Option::is_none")] target: Option<u8> }
    });
    let game = aim::GameMachine::start(aim::Aim { target: None });
    assert_eq!(reload(Format::RonNamed, &game), Ok(game));
}

#[test]
fn text_may_list_the_fields_as_for_a_plain_enum() {
    let game = first::GameMachine::start(first::Cave { hp: 7, floor: 3 });
    assert_eq!(Format::Json.read::<first::GameMachine>(br#"[{"Cave":[7,3]}]"#).unwrap(), game);
    for short in [r#"[{"Cave":[7]}]"#, r#"[{"Cave":[]}]"#] {
        assert!(Format::Json.read::<first::GameMachine>(short.as_bytes()).is_err());
    }
}

#[test]
fn names_with_one_hash_are_never_mixed_up() {
    release!(cast { Scene { costarring: u8, liquid: u8 } });
    for format in formats::all() {
        let game = cast::GameMachine::start(cast::Scene { costarring: 1, liquid: 2 });
        let loaded = reload::<cast::GameMachine>(format, &game);
        if format.is_positional() {
            assert_fails(format, loaded, "`costarring` and `liquid` have the same hash");
        } else {
            assert_eq!(loaded, Ok(game));
        }
    }
}
