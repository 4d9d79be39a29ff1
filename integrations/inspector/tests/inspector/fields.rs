//! When a state's fields are read, and for which moments they are shown.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use serde_json::Value;
use statemachine::machine;
use statemachine_inspector::watch;

use crate::hero::{Talk, hero};
use crate::page::{Page, list, play_until};

fn top_fields(reading: &Value) -> &str {
    list(&reading["fields"]).last().unwrap().as_str().unwrap()
}

#[test]
fn one_of_a_crowd_is_read_only_while_it_is_shown_and_long_text_is_cut() {
    let (page, mut hero) = (Page::open(), hero());
    hero.event('t');
    watch!("talker", 1, hero);
    assert_eq!(page.show("talker 1").log["reading"], Value::Null);
    watch!("talker", 1, hero);
    assert!(top_fields(&page.show("talker 1").log["reading"]).contains(r#"line: "Hello""#));

    hero.find_mut::<Talk>().unwrap().line = "é".repeat(100_000);
    watch!("talker", 1, hero);
    let shown = page.show("talker 1");
    let text = top_fields(&shown.log["reading"]);
    assert!(text.len() < 4_200 && text.ends_with("é…"), "{text}");
}

#[test]
fn a_machine_that_steps_on_every_frame_has_its_fields_on_every_frame() {
    let (page, mut hero) = (Page::open(), hero());
    watch!("restless", 1, hero);
    page.show("restless 1");
    for _ in 0..50 {
        hero.event('r');
        watch!("restless", 1, hero);
    }
    let shown = page.show("restless 1");
    assert_eq!(shown.log["reading"]["frame"], shown.last()["frame"]);
}

#[test]
fn with_no_id_the_fields_are_kept_at_each_step_but_are_not_passed_off_as_current() {
    let (page, mut hero) = (Page::open(), hero());
    for line in ["first", "second"] {
        hero.event('t');
        hero.find_mut::<Talk>().unwrap().line = line.to_owned();
        watch!("diarist", hero);
        hero.event('n');
    }
    watch!("diarist", hero);
    watch!("diarist", hero);
    let shown = page.show("diarist");
    let [_, first, unwatched, second, _] = shown.entries() else { panic!("{}", shown.log) };
    assert!(top_fields(&first["reading"]).contains("first"));
    assert!(top_fields(&second["reading"]).contains("second"));
    assert_eq!([&unwatched["reading"], &shown.log["reading"]], [&Value::Null; 2]);
}

#[test]
fn a_held_moment_has_the_fields_of_machines_that_were_never_shown() {
    let (page, mut hero, is_over) = (Page::open(), hero(), AtomicBool::new(false));
    hero.event('t');
    watch!("bystander", 1, hero);
    let logs = thread::scope(|scope| {
        scope.spawn(|| play_until(|| watch!("bystander", 1, hero), || is_over.load(Relaxed)));
        let logs = page.logs();
        is_over.store(true, Relaxed);
        logs
    });
    assert!(top_fields(&logs["bystander 1"].log["reading"]).contains("Hello"));
}

/// Counts how often it is written.
struct Tiles(Cell<u32>);

impl Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.set(self.0.get() + 1);
        (0..50_000).for_each(|tile| write!(f, "{tile} ").unwrap());
        Ok(())
    }
}

#[machine]
#[derive(Debug)]
enum Map {
    #[state(initial)]
    Level { tiles: Tiles },
}

impl MapHooks for Level {}

#[test]
fn a_vast_debug_text_that_unwraps_is_borne_and_read_seldom() {
    let (page, map) = (Page::open(), MapMachine::start(Level { tiles: Tiles(Cell::new(0)) }));
    for _ in 0..20 {
        watch!("map", map);
        assert!(top_fields(&page.show("map").log["reading"]).ends_with('…'));
    }
    assert_eq!(map.find::<Level>().unwrap().tiles.0.get(), 2);
}
