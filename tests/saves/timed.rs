//! States that have gained a timer's fields since they were saved.

use serde::{Deserialize, Deserializer, Serialize};
use statemachine::{self as library, Time, machine};

use crate::fields::reload;
use crate::formats::{self, Format};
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
        #[state(initial)]
        Stalk { prey: u8 },
    }
    crate::no_hooks!(BossHooks: Smash, Roar, Stalk);
}

#[test]
fn a_save_from_before_loads_with_no_time_passed() {
    for format in formats::all() {
        let save = format.write(&(earlier::BossMachine::start(earlier::Smash), [500, 4])).unwrap();
        let loaded: (BossMachine, [i32; 2]) = format.read(&save).unwrap();
        assert_eq!(loaded, (BossMachine::start(Slam), [500, 4]));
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

#[test]
fn declared_fields_load_as_zero_and_none() {
    #[machine(update(dt: f32), clock = update.dt)]
    #[derive(Debug, PartialEq, Deserialize)]
    enum Boss {
        #[state(initial, timed)]
        Stalk { elapsed: f32, duration: Option<f32>, prey: u8 },
        #[state(initial, timed)]
        Roar {
            #[serde(deserialize_with = "millis")]
            duration: Option<f32>,
            #[serde(rename = "time")]
            elapsed: f32,
        },
    }
    no_hooks!(BossHooks: Stalk, Roar);
    fn millis<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f32>, D::Error> {
        Ok(Option::<f32>::deserialize(from)?.map(|millis| millis / 1000.0))
    }

    let before: Vec<earlier::Boss> = vec![earlier::Stalk { prey: 3 }.into(), earlier::Roar.into()];
    let stalk = Stalk { elapsed: 0.0, duration: None, prey: 3 };
    let after = [Boss::Stalk(stalk), Boss::Roar(Roar { duration: None, elapsed: 0.0 })];
    for format in formats::all() {
        assert_eq!(format.read::<Vec<Boss>>(&format.write(&before).unwrap()).unwrap(), after);
    }
}

#[test]
fn a_clock_of_the_users_needs_no_default() {
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
    struct Bar(u8);
    impl Time for Bar {
        const ZERO: Self = Self(1);

        fn advance(&mut self, by: Self) {
            self.0 += by.0;
        }
    }

    macro_rules! in_a_users_macro {
        () => {
            #[machine(crate = $crate::timed::library, update(bars: Bar), clock = update.bars)]
            #[derive(Debug, PartialEq, Deserialize)]
            enum Boss {
                #[state(initial, timed)]
                Stalk { prey: u8, elapsed: Bar },
                #[state(initial, timed)]
                Roar,
            }
        };
    }
    in_a_users_macro!();
    no_hooks!(BossHooks: Stalk, Roar);

    let loaded: Vec<Boss> = Format::Json.read(br#"[{"Stalk":{"prey":3}},{"Roar":{}}]"#).unwrap();
    assert_eq!(loaded, [Stalk { prey: 3, elapsed: Bar(1) }.into(), Roar.into()]);
}

#[test]
fn a_default_of_the_users_comes_first_and_other_fields_get_none() {
    #[machine(clock = update)]
    #[derive(Debug, PartialEq, Deserialize)]
    enum Boss {
        #[state(initial, timed)]
        Roar {
            #[serde(default = "halfway")]
            elapsed: u32,
        },
        #[state(initial, timed)]
        Stalk { elapsed: u32, duration: u32 },
        #[state(initial)]
        Rest { elapsed: u32 },
    }
    no_hooks!(BossHooks: Roar, Stalk, Rest);
    fn halfway() -> u32 {
        30
    }

    let load = |save| serde_json::from_str::<Boss>(save).map_err(|error| error.to_string());
    assert_eq!(load(r#"{"Roar":{}}"#), Ok(Roar { elapsed: 30 }.into()));
    assert!(load(r#"{"Stalk":{}}"#).unwrap_err().contains("missing field `duration`"));
    assert!(load(r#"{"Rest":{}}"#).unwrap_err().contains("missing field `elapsed`"));
}

#[test]
fn without_a_tag_a_declared_timer_still_tells_its_state() {
    #[machine(clock = update)]
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(untagged)]
    enum Boss {
        #[state(initial, timed)]
        Roar { elapsed: u32 },
        #[state(initial)]
        Stalk { prey: u8 },
    }
    no_hooks!(BossHooks: Roar, Stalk);

    assert_eq!(Format::Json.read::<Boss>(br#"{"prey":3}"#).unwrap(), Stalk { prey: 3 }.into());
}

mod drawn {
    #[statemachine::machine(update(dt: f32), clock = update.dt)]
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    pub enum Boss {
        #[state(initial, after(once(2.0), goto(Rest)))]
        #[serde(alias = "Smash")]
        Slam,
        #[state(initial, after(once(2.0), goto(Rest)))]
        Stalk {
            duration: Option<f32>,
            elapsed: f64,
            prey: u8,
        },
        Rest,
    }
}

#[test]
fn a_state_may_gain_once_with_or_without_a_timer_before() {
    let slam = |elapsed| Ok(drawn::Boss::Slam(drawn::Slam { elapsed, duration: None }));
    let stalk = || Ok(drawn::Boss::Stalk(drawn::Stalk { duration: None, elapsed: 0.0, prey: 3 }));
    for format in formats::all() {
        assert_eq!(reload(format, earlier::Boss::from(earlier::Smash)), slam(0.0));
        assert_eq!(reload(format, Boss::from(Slam { elapsed: 0.5 })), slam(0.5));
        assert_eq!(reload(format, earlier::Boss::from(earlier::Stalk { prey: 3 })), stalk());
    }
}

#[test]
fn a_drawn_duration_is_saved() {
    let slam = drawn::Boss::Slam(drawn::Slam { elapsed: 0.5, duration: Some(1.5) });
    for format in formats::all() {
        assert_eq!(reload::<drawn::Boss>(format, &slam).as_ref(), Ok(&slam));
    }
}

#[test]
fn elapsed_may_change_its_width() {
    #[machine(update(dt: f32), clock = update.dt)]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Long {
        #[state(initial, timed)]
        #[serde(rename = "Slam")]
        Siege { elapsed: f64 },
    }
    no_hooks!(LongHooks: Siege);

    let (short, long) = (Boss::Slam(Slam { elapsed: 0.5 }), Long::Siege(Siege { elapsed: 0.5 }));
    for format in formats::all() {
        assert_eq!(reload::<Long>(format, &short).as_ref(), Ok(&long), "{format:?}");
        assert_eq!(reload::<Boss>(format, &long).as_ref(), Ok(&short), "{format:?}");
    }
}
