//! States that have gained the field `elapsed` since they were saved.

use serde::{Deserialize, Serialize};
use statemachine::machine;

use crate::formats::{self, Format, TEXT};
use crate::no_hooks;

#[machine(update(dt: f32), clock = update.dt, derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Boss {
    #[state(initial, after(1.0, goto(Rest)), goto(Loading))]
    #[serde(alias = "Smash")]
    #[default]
    Slam,
    #[state(timed)]
    #[serde(skip)]
    Loading,
    #[state(initial, timed)]
    #[serde(other)]
    Rest,
}
no_hooks!(BossHooks: Slam, Loading, Rest);

mod earlier {
    #[statemachine::machine(derive(serde::Serialize))]
    #[derive(serde::Serialize)]
    pub enum Boss {
        #[state(initial)]
        Smash,
        #[state(initial)]
        Roar,
    }
    crate::no_hooks!(BossHooks: Smash, Roar);
}

#[test]
fn a_text_save_from_before_loads_with_no_time_passed() {
    for &format in TEXT {
        let save = format.write(&earlier::BossMachine::start(earlier::Smash)).unwrap();
        assert_eq!(format.read::<BossMachine>(&save).unwrap(), BossMachine::start(Slam));
        let save = format.write(&earlier::BossMachine::start(earlier::Roar)).unwrap();
        assert_eq!(format.read::<BossMachine>(&save).unwrap(), BossMachine::start(Rest));
    }
    let format_1: BossMachine = Format::Json.read(br#"[{"Slam":null}]"#).unwrap();
    assert_eq!(format_1.current(), Some(&Boss::default()));
}

#[test]
fn a_running_timer_is_saved() {
    let mut boss = BossMachine::start(Slam);
    boss.update(0.75);
    for format in formats::all() {
        let mut loaded: BossMachine = format.read(&format.write(&boss).unwrap()).unwrap();
        loaded.update(0.25);
        assert_eq!(loaded.id(), Some(BossId::Rest));
    }
}
