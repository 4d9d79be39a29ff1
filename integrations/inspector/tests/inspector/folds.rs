//! A log that repeats itself.

use serde_json::json;
use statemachine_inspector::watch;

use crate::hero::hero;
use crate::page::{Page, Shown};

/// The log of a hero who gets each of `keys` on a frame of its own.
fn play(name: &str, keys: &str) -> Shown {
    let (page, mut hero) = (Page::open(), hero());
    for key in keys.chars() {
        hero.event(key);
        watch!(name, hero);
    }
    page.show(name)
}

#[test]
fn a_repeat_does_not_push_out_the_step_that_led_into_it_nor_its_fields() {
    let shown = play("stuck", &format!("tn{}", "r".repeat(3_000)));
    let steps = ["start Alive Idle", "push Alive Idle Talk", "pop Alive Idle", "goto Alive Run"];
    assert_eq!(shown.steps()[..4], steps);
    assert!(shown.entries()[1]["reading"]["fields"][2].as_str().unwrap().contains("Hello"));
    assert_eq!(shown.log["folds"], json!([{ "first": 5, "last": 3_003, "period": 1 }]));
    assert_eq!(shown.log["kept"], json!([[1, 5], [1_009, 3_003]]));
}

#[test]
fn a_cycle_is_folded_until_it_is_broken() {
    let shown = play("circling", &format!("{}a{}", "ritn".repeat(5), "ri".repeat(10)));
    let cycles = json!([
        { "first": 2, "last": 21, "period": 4 },
        { "first": 23, "last": 42, "period": 2 },
    ]);
    assert_eq!(shown.log["folds"], cycles);
}

#[test]
fn a_few_repeats_stay_as_they_are() {
    assert_eq!(play("dithering", "rrrrririri").log["folds"], json!([]));
}
