//! The macros of `serde_with`, which rewrite fields before serde's derives see them.

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};
use statemachine::machine;

use crate::no_hooks;

type Count = u8;

#[track_caller]
fn assert_rewritten<M: Serialize + serde::de::DeserializeOwned>(save: &str) {
    assert_eq!(serde_json::to_string(&serde_json::from_str::<M>(save).unwrap()).unwrap(), save);
}

#[test]
fn on_a_variant_they_reach_its_struct_wherever_they_stand() {
    #[machine(derive(Serialize, Deserialize))]
    #[derive(Serialize, Deserialize)]
    enum Run {
        #[state(initial, push(Fighting, Loading))]
        #[derive(Clone)]
        #[serde_as]
        Exploring {
            #[serde_as(as = "DisplayFromStr")]
            seed: u64,
        },
        #[serde_with::serde_as]
        #[skip_serializing_none]
        Fighting {
            #[serde_as(as = "DisplayFromStr")]
            hp: u8,
            ally: Option<u8>,
        },
        #[serde_as]
        #[serde(skip)]
        Loading {
            #[serde_as(as = "DisplayFromStr")]
            _percent: u8,
        },
    }
    no_hooks!(RunHooks: Exploring, Fighting, Loading);

    assert_rewritten::<RunMachine>(r#"[{"Exploring":{"seed":"77"}},{"Fighting":{"hp":"1"}}]"#);
}

const SAVE: &str = r#"[{"Exploring":{"seed":"77"}},{"Paused":{}},{"Counting":"3"}]"#;

#[test]
fn on_the_enum_they_reach_every_state() {
    #[machine(derive(Serialize, Deserialize))]
    #[serde_as]
    #[skip_serializing_none]
    #[derive(Serialize, Deserialize)]
    enum Run {
        #[state(initial, push(Paused))]
        #[serde_as]
        Exploring {
            #[serde_as(as = "DisplayFromStr")]
            seed: u64,
            ally: Option<u8>,
        },
        #[state(push(Counting))]
        Paused,
        Counting(#[serde_as(as = "DisplayFromStr")] Count),
    }
    no_hooks!(RunHooks: Exploring, Paused, u8);

    assert_rewritten::<RunMachine>(SAVE);
}

#[test]
fn they_may_stand_above_the_machine() {
    #[serde_as]
    #[machine(derive(Serialize, Deserialize))]
    #[derive(Serialize, Deserialize)]
    enum Run {
        #[state(initial, push(Paused))]
        Exploring {
            #[serde_as(as = "DisplayFromStr")]
            seed: u64,
        },
        #[state(push(Counting))]
        Paused,
        Counting(#[serde_as(as = "DisplayFromStr")] Count),
    }
    no_hooks!(RunHooks: Exploring, Paused, u8);

    assert_rewritten::<RunMachine>(SAVE);
}
