//! Which steps end up under which name.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use statemachine::observe::Trail;
use statemachine::{Next, machine};
use statemachine_inspector::watch;

use crate::hero::{hero, reloaded};
use crate::page::{Page, list, play_until};

#[test]
fn every_step_is_logged_with_its_frame_even_those_of_one_call() {
    let (page, mut hero) = (Page::open(), hero());
    for key in [None, Some('r'), None, Some('t'), Some('y')] {
        key.map(|key| hero.event(key));
        watch!("logged", hero);
    }
    let shown = page.show("logged");
    let steps = [
        "start Alive Idle",
        "goto Alive Run",
        "push Alive Run Talk",
        "pop Alive Run",
        "goto Alive Idle",
    ];
    assert_eq!(shown.steps(), steps);
    assert_eq!(shown.frames(), [0, 1, 3, 4, 4]);

    let last = shown.last();
    assert_eq!([&last["from"], &last["by"]].map(|state| shown.name(state)), ["Run", "Alive"]);
    assert_eq!(shown.kind["edges"][last["edge"].as_u64().unwrap() as usize]["step"], "goto(Alive)");
    assert_eq!(last["cause"], "receive");
    assert_eq!(shown.log["firstTaken"], json!([5, 3, 2, 0, 0, 4]));
}

#[test]
fn a_state_is_as_old_as_its_last_entering() {
    let (page, mut hero) = (Page::open(), hero());
    watch!("aged", hero);
    let mut entered_by = |key| {
        page.show("aged");
        thread::sleep(Duration::from_millis(3));
        hero.event(key);
        watch!("aged", hero);
        let shown = page.show("aged");
        let new = list(&shown.last()["stack"]).iter().filter(|it| it[1] == shown.last()["at"]);
        new.map(|it| shown.name(&it[0])).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        ['r', 'r', 't', 'n', 'a'].map(&mut entered_by),
        ["Run", "Run", "Talk", "", "Alive Idle"]
    );
}

#[test]
fn a_step_taken_before_a_move_is_not_given_to_the_neighbour() {
    let page = Page::open();
    let mut pair = [("left", hero()), ("right", hero())];
    pair.iter().for_each(|(name, hero)| watch!(name, hero));
    pair[0].1.event('r');
    pair[1].1.event('t');
    pair.swap(0, 1);
    pair.iter().for_each(|(name, hero)| watch!(name, hero));
    assert_eq!(page.show("left").steps(), ["start Alive Idle", "goto Alive Run"]);
    assert_eq!(page.show("right").steps(), ["start Alive Idle", "push Alive Idle Talk"]);
}

#[test]
fn a_crowd_without_ids_is_owned_up_to_until_one_is_left() {
    let (page, crowd) = (Page::open(), [hero(), hero(), hero()]);
    let is_shared = || page.machines("twin")[0]["isShared"] == true;
    let frame = || crowd.iter().for_each(|hero| watch!("twin", hero));
    play_until(|| (0..4).for_each(|_| frame()), is_shared);
    assert!(page.show("twin").entries().is_empty());

    play_until(|| watch!("twin", crowd[0]), || !is_shared());
    watch!("twin", crowd[0]);
    assert_eq!(page.show("twin").steps(), ["start Alive Idle"]);
}

#[test]
fn a_rollback_shows_and_the_steps_of_a_discarded_copy_do_not() {
    let (page, mut hero) = (Page::open(), hero());
    watch!("rolled back", hero);
    hero.event('r');
    let saved = hero.clone();
    watch!("rolled back", hero);
    hero.event('i');
    saved.clone().event('t');
    watch!("rolled back", hero);
    hero = saved.clone();
    watch!("rolled back", hero);
    let shown = page.show("rolled back");
    let steps = ["start Alive Idle", "goto Alive Run", "goto Alive Idle", "back Alive Run"];
    assert_eq!(shown.steps(), steps);
    assert_eq!(shown.last()["toFrame"], shown.entries()[1]["frame"]);
}

#[test]
fn a_rollback_or_a_load_has_its_row_though_a_step_follows_at_once() {
    let (page, mut hero) = (Page::open(), hero());
    let saved = hero.clone();
    watch!("reloaded", hero);
    hero.event('r');
    watch!("reloaded", hero);
    for mut other in [saved.clone(), reloaded(&saved), reloaded(&saved)] {
        watch!("reloaded", hero);
        other.event('r');
        hero = other;
        watch!("reloaded", hero);
    }
    let (shown, run) = (page.show("reloaded"), "goto Alive Run");
    let steps = ["start Alive Idle", run, "back Alive Idle", run, "replaced", run, "replaced", run];
    assert_eq!(shown.steps(), steps);
    assert_eq!(shown.frames(), [0, 1, 3, 3, 5, 5, 7, 7]);
}

#[test]
fn one_load_after_another_has_its_row_too() {
    let (page, idle, mut running) = (Page::open(), hero(), hero());
    running.event('r');
    watch!("twice loaded", reloaded(&idle));
    watch!("twice loaded", reloaded(&running));
    let mut hero = reloaded(&idle);
    hero.event('r');
    watch!("twice loaded", hero);
    let steps = ["seen Alive Idle", "replaced Alive Run", "replaced", "goto Alive Run"];
    assert_eq!(page.show("twice loaded").steps(), steps);
}

#[test]
fn equality_hashes_debug_and_saves_do_not_see_the_trail() {
    let (_page, new, mut travelled) = (Page::open(), hero(), hero());
    travelled.event('a');
    assert_ne!(Trail::of(&new).latest_step(), Trail::of(&travelled).latest_step());
    assert_eq!(new, travelled);
    let hasher = RandomState::new();
    let faces = |it| (hasher.hash_one(it), format!("{it:?}"), serde_json::to_string(it).unwrap());
    assert_eq!(faces(&new), faces(&travelled));
}

#[test]
fn a_death_in_the_middle_of_the_loop_is_no_frame() {
    let page = Page::open();
    let mut crowd: Vec<_> = (0..8).map(|id| (id, hero())).collect();
    crowd.iter().for_each(|(id, hero)| watch!("mortal", id, hero));
    let first = page.frame();
    for dying in 0..6 {
        let mut index = 0;
        while let Some((id, hero)) = crowd.get(index) {
            watch!("mortal", id, hero);
            if *id == dying { _ = crowd.swap_remove(index) } else { index += 1 }
        }
    }
    assert_eq!(page.frame() - first, 6);
}

#[test]
fn the_last_machine_to_be_watched_goes_too_and_its_later_steps_are_unconfirmed() {
    let (page, mut leaver) = (Page::open(), hero());
    watch!("leaver", leaver);
    let survivor = leaver.clone();
    leaver.stop();
    play_until(|| {}, || page.machines("leaver")[0]["isGone"] == true);
    let shown = page.show("leaver");
    assert_eq!(shown.steps(), ["start Alive Idle", "stop"]);
    assert_eq!(shown.log["confirmed"], 1);

    watch!("leaver", survivor);
    assert_eq!(page.machines("leaver")[0]["isGone"], false);
    assert_eq!(page.show("leaver").steps(), ["start Alive Idle"]);
}

#[test]
fn a_log_that_a_page_has_is_still_whole_when_its_machine_goes() {
    let (page, hero) = (Page::open(), hero());
    watch!("idler", hero);
    let log = page.show("idler").log;
    play_until(|| {}, || page.machines("idler")[0]["isGone"] == true);
    let [idler] = page.machines("idler").try_into().unwrap();
    assert_eq!([&idler["logRevision"], &idler["lastWatched"]], [&log["revision"], &log["watched"]]);
}

#[test]
fn a_trail_that_is_too_long_to_follow_is_said_to_be_lost() {
    let (page, mut hero) = (Page::open(), hero());
    watch!("hasty", hero);
    (0..2_500).for_each(|_| _ = hero.event('r'));
    watch!("hasty", hero);
    assert_eq!(page.show("hasty").steps()[..3], ["start Alive Idle", "lost", "goto Alive Run"]);
}

#[test]
fn a_held_moment_stays_as_it_was() {
    let (page, mut hero) = (Page::open(), hero());
    watch!("held", hero);
    let path = format!("/logs?hold={}", page.get("/hold")["hold"]);
    let before = page.get(&path);
    hero.event('r');
    watch!("held", hero);
    assert_eq!(page.show("held").steps().len(), 2);
    assert_eq!(page.get(&path), before);
}

#[test]
fn a_manager_is_found_behind_pointers_and_on_any_thread() {
    let (page, locked, boxed) = (Page::open(), Mutex::new(hero()), RefCell::new(Box::new(hero())));
    watch!("locked", locked.lock().unwrap());
    thread::scope(|scope| _ = scope.spawn(|| locked.lock().unwrap().event('r')));
    thread::scope(|scope| _ = scope.spawn(|| watch!("locked", locked.lock().unwrap())));
    watch!(String::from("boxed"), "<b>", &boxed.borrow(),);
    assert_eq!(page.show("locked").steps(), ["start Alive Idle", "goto Alive Run"]);
    assert_eq!(page.show("boxed <b>").steps(), ["start Alive Idle"]);
}

mod without_debug {
    use super::*;

    #[machine(unbounded)]
    enum Menu {
        #[state(initial, push(Sub))]
        Main,
        #[state(push(Sub), pop)]
        Sub,
    }

    impl MenuHooks for Main {}
    impl MenuHooks for Sub {}

    #[test]
    fn a_type_shows_before_any_watch_and_a_deep_stack_shows_its_top() {
        let (page, mut menu) = (Page::open(), Box::new(MenuMachine::start(Main)));
        menu.apply(Next::<Menu, Main>::push(Sub));
        let of_this_type = || {
            let news = page.get("/news");
            let kind = list(&news["kinds"]).iter().find(|kind| kind["name"] == "Menu").unwrap();
            let machines = list(&news["machines"]).iter().filter(|it| it["kind"] == kind["index"]);
            machines.cloned().collect::<Vec<_>>()
        };
        let [stand_in] = of_this_type().try_into().unwrap();
        assert_eq!(stand_in["name"], Value::Null);
        assert_eq!(page.show_machine(&stand_in).steps(), ["start Main", "push Main Sub"]);

        for _ in 0..18 {
            menu.apply(Next::<Menu, Sub>::push(Sub));
        }
        watch!("menu", menu);
        assert_eq!(of_this_type().len(), 1);
        let shown = page.show("menu");
        assert_eq!((list(&shown.last()["stack"]).len(), &shown.last()["hidden"]), (16, &json!(4)));
        assert_eq!(page.machines("menu")[0]["hasFields"], false);
    }
}
