//! Saving and loading with serde.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statemachine::{Next, machine};

use crate::log::{during, impl_for, log_lifecycle};

#[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Screen {
    #[state(initial, push(Paused))]
    Playing { level: u32, time: f32 },
    #[state(pop)]
    Paused,
}

impl_for!(ScreenHooks: Playing, Paused => { log_lifecycle!(); });

const SAVE: &str = r#"[{"Playing":{"level":1,"time":0.5}},{"Paused":{}}]"#;

#[track_caller]
fn assert_stored_as<M: Debug + PartialEq + Serialize + DeserializeOwned>(machine: &M, json: &str) {
    assert_eq!(serde_json::to_string(machine).unwrap(), json);
    assert_eq!(&serde_json::from_str::<M>(json).unwrap(), machine);
}

#[track_caller]
fn assert_refused<M: Debug + DeserializeOwned>(json: &str, reason: &str) {
    let error = serde_json::from_str::<M>(json).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn a_machine_is_stored_as_its_states_from_the_bottom() {
    let stack = [Playing { level: 1, time: 0.5 }.into(), Paused.into()];
    assert_stored_as(&ScreenMachine::from_stack(stack).unwrap(), SAVE);
    assert_stored_as(&ScreenMachine::default(), "[]");
}

#[test]
fn loading_runs_no_hook() {
    assert_eq!(during(|| serde_json::from_str::<ScreenMachine>(SAVE).unwrap()), "");
}

#[test]
fn a_loaded_machines_lower_layer_is_paused() {
    let mut game: ScreenMachine = serde_json::from_str(SAVE).unwrap();
    assert_eq!(during(|| game.apply(Next::<Screen, Paused>::pop())), "Paused.exit, Playing.resume");
}

#[test]
fn a_stack_that_the_graph_cannot_reach_is_refused() {
    assert_refused::<ScreenMachine>(r#"[{"Paused":{}}]"#, "`Paused` cannot stand");
    let too_deep = SAVE.replace(']', r#",{"Paused":{}}]"#);
    assert_refused::<ScreenMachine>(&too_deep, "`Paused` cannot stand");
}

#[test]
fn a_damaged_save_is_an_error_and_not_a_shorter_stack() {
    assert_refused::<ScreenMachine>(&SAVE.replace("Paused", "Posed"), "unknown variant `Posed`");
    assert_refused::<ScreenMachine>(&SAVE.replace("level", "lever"), "missing field `level`");
    assert_refused::<ScreenMachine>(SAVE.trim_end_matches(']'), "EOF");
    assert_refused::<ScreenMachine>("{}", "invalid type");
}

#[test]
fn the_enums_attributes_about_fields_keep_their_meaning() {
    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case", rename_all_fields = "camelCase", deny_unknown_fields)]
    enum Run {
        #[state(initial)]
        BossFight { hit_points: u8 },
    }
    impl RunHooks for BossFight {}

    let run = RunMachine::start(BossFight { hit_points: 9 });
    assert_stored_as(&run, r#"[{"boss_fight":{"hitPoints":9}}]"#);
    assert_refused::<RunMachine>(r#"[{"boss_fight":{"hitPoints":9,"mana":1}}]"#, "unknown field");
}

#[test]
fn a_variants_attributes_keep_their_meaning() {
    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all_fields = "camelCase")]
    enum Run {
        #[state(initial)]
        #[serde(rename = "boss", alias = "Dragon", rename_all = "kebab-case")]
        BossFight { hit_points: u8 },
    }
    impl RunHooks for BossFight {}

    let run = RunMachine::start(BossFight { hit_points: 9 });
    assert_stored_as(&run, r#"[{"boss":{"hit-points":9}}]"#);
    let old_save = r#"[{"Dragon":{"hit-points":9}}]"#;
    assert_eq!(serde_json::from_str::<RunMachine>(old_save).unwrap(), run);
}

#[test]
fn skipped_fields_and_states_need_no_serde() {
    #[derive(Debug, Default, PartialEq)]
    struct Handle;

    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Run {
        #[state(initial)]
        Solo {
            #[serde(rename = "hp")]
            hit_points: u8,
            #[serde(skip)]
            texture: Handle,
        },
        #[state(initial)]
        #[serde(skip)]
        Online { socket: Handle },
    }
    impl_for!(RunHooks: Solo, Online => {});

    let solo = RunMachine::start(Solo { hit_points: 9, texture: Handle });
    assert_stored_as(&solo, r#"[{"Solo":{"hp":9}}]"#);
    assert!(serde_json::to_string(&RunMachine::start(Online { socket: Handle })).is_err());
}

#[test]
fn an_internally_tagged_enum_works() {
    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "state")]
    enum Run {
        #[state(initial, push(Map))]
        Cave {
            depth: u8,
        },
        Map,
    }
    impl_for!(RunHooks: Cave, Map => {});

    let run = RunMachine::from_stack([Cave { depth: 2 }.into(), Map.into()]).unwrap();
    assert_stored_as(&run, r#"[{"state":"Cave","depth":2},{"state":"Map"}]"#);
}

#[test]
fn a_generic_machine_is_stored_and_may_borrow_from_the_save() {
    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Hand<T> {
        #[state(initial)]
        Holding { item: T },
    }
    impl<T> HandHooks<T> for Holding<T> {}

    assert_stored_as(&HandMachine::start(Holding { item: 4 }), r#"[{"Holding":{"item":4}}]"#);
    let hand: HandMachine<&str> = serde_json::from_str(r#"[{"Holding":{"item":"key"}}]"#).unwrap();
    assert_eq!(hand.find(), Some(&Holding { item: "key" }));
}

#[test]
fn parents_and_inner_machines_are_stored_and_checked() {
    #[machine(derive(Debug, PartialEq, Serialize, Deserialize))]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum App {
        #[state(initial, children(Local))]
        Session {
            screens: ScreenMachine,
        },
        Local,
    }
    impl_for!(AppHooks: Session, Local => {});

    let app = AppMachine::start(Session { screens: serde_json::from_str(SAVE).unwrap() });
    let session = format!(r#"{{"Session":{{"screens":{SAVE}}}}}"#);
    assert_stored_as(&app, &format!(r#"[{session},{{"Local":{{}}}}]"#));
    assert_refused::<AppMachine>(&format!("[{session}]"), "`Session` cannot stand");
    let bad_inner = r#"[{"Session":{"screens":[{"Paused":{}}]}},{"Local":{}}]"#;
    assert_refused::<AppMachine>(bad_inner, "`Paused` cannot stand");
}
