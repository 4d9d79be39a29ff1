//! `id(derive(Serialize, Deserialize))`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statemachine::machine;

use crate::formats::{self, Format};
use crate::no_hooks;

#[machine(id(derive(Serialize, Deserialize)))]
#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "state")]
enum Game {
    #[state(initial, goto(Shop, Loading))]
    BossFight { hp: u8 },
    #[serde(rename = "store")]
    Shop,
    #[serde(skip)]
    Loading,
}
no_hooks!(GameHooks: BossFight, Shop, Loading);

#[test]
fn an_id_goes_by_its_states_stored_name() {
    let json = serde_json::to_string(&GameId::ALL).unwrap();
    assert_eq!(json, r#"["boss_fight","store","loading"]"#);
    #[cfg(feature = "slow")]
    assert_eq!(ron::to_string(&GameId::Shop).unwrap(), "store");
    assert_eq!(Format::Bincode.write(&GameId::Shop).unwrap(), b"\x05\0\0\0\0\0\0\0store");
}

#[test]
fn an_id_outlives_an_update_in_every_format_and_as_a_key() {
    // The enum itself need not be stored.
    #[machine(id(derive(Deserialize)))]
    enum Later {
        #[state(initial, goto(Dragon))]
        #[serde(rename = "store")]
        Market,
        #[serde(alias = "boss_fight")]
        Dragon,
    }
    no_hooks!(LaterHooks: Market, Dragon);

    for format in formats::all() {
        let save = format.write(&BTreeMap::from([(GameId::BossFight, GameId::Shop)])).unwrap();
        let loaded: BTreeMap<LaterId, LaterId> = format.read(&save).unwrap();
        assert_eq!(loaded, BTreeMap::from([(LaterId::Dragon, LaterId::Market)]));

        let save = format.write(&GameId::Loading).unwrap();
        assert_eq!(format.read::<GameId>(&save).unwrap(), GameId::Loading);
        assert!(format.read::<LaterId>(&save).is_err());
    }
}

#[test]
fn the_ids_own_attributes_come_first() {
    #[machine(id(derive(Serialize), attr(serde(rename_all = "UPPERCASE"))))]
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Loud {
        #[state(initial)]
        Menu,
    }
    no_hooks!(LoudHooks: Menu);
    assert_eq!(serde_json::to_string(&LoudId::Menu).unwrap(), r#""MENU""#);

    #[machine(id(derive(Serialize), attr(serde(into = "u8"))))]
    enum Terse {
        #[state(initial)]
        Title,
    }
    no_hooks!(TerseHooks: Title);
    impl From<TerseId> for u8 {
        fn from(id: TerseId) -> Self {
            id as Self
        }
    }
    assert_eq!(serde_json::to_string(&TerseId::Title).unwrap(), "0");
}
