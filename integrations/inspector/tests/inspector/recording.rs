//! Which steps end up under which name.

use std::cell::RefCell;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use statemachine::{Next, machine};
use statemachine_inspector::watch;

use crate::page::{Page, list};

#[machine(event(key: char), derive(Clone, Debug, PartialEq))]
#[derive(Clone, Debug, PartialEq)]
enum Hero {
    #[state(initial, children(Idle, Run), goto(Alive), push(Talk))]
    Alive,
    #[state(goto(Run))]
    Idle,
    #[state(goto(Idle, Run))]
    Run,
    #[state(pop(bool))]
    Talk { line: String },
}

impl HeroHooks for Alive {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        match key {
            'a' => Next::goto(Alive),
            _ => Next::push(Talk { line: "Hello".into() }),
        }
    }
}

impl HeroHooks for Idle {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        if key == 'r' { Next::goto(Run) } else { Next::pass() }
    }
}

impl HeroHooks for Run {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        match key {
            'r' => Next::goto(Run),
            'i' => Next::goto(Idle),
            _ => Next::pass(),
        }
    }
}

impl HeroHooks for Talk {
    fn event(&mut self, key: char) -> Next<Hero, Self> {
        Next::pop_with(key == 'y')
    }
}

impl HeroReceive<bool> for Alive {
    fn receive(&mut self, restart: bool) -> Next<Hero, Self> {
        if restart { Next::goto(Alive) } else { Next::stay() }
    }
}

fn hero() -> HeroMachine {
    HeroMachine::start(Alive)
}

/// Runs frames until the recorder, which sweeps once a second, has done something.
fn play_until(mut frame: impl FnMut(), is_done: impl Fn() -> bool) {
    for _ in 0..3_000 {
        frame();
        if is_done() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

#[test]
fn every_step_is_logged_with_its_frame_even_those_of_one_call() {
    let (page, mut hero) = (Page::open(), hero());
    for key in [None, Some('r'), None, Some('t'), Some('y')] {
        key.map(|key| hero.event(key));
        watch!("logged", hero);
    }
    let shown = page.show("logged");
    let steps = [
        "seen Alive Idle",
        "goto Alive Run",
        "push Alive Run Talk",
        "pop Alive Run",
        "goto Alive Idle",
    ];
    assert_eq!(shown.steps(), steps);
    let frames: Vec<_> =
        list(&shown.log["entries"]).iter().map(|it| it["frame"].as_u64().unwrap()).collect();
    assert_eq!(frames.iter().map(|frame| frame - frames[0]).collect::<Vec<_>>(), [0, 1, 3, 4, 4]);

    let last = shown.last();
    assert_eq!([&last["from"], &last["by"]].map(|state| shown.name(state)), ["Run", "Alive"]);
    assert_eq!(shown.kind["edges"][last["edge"].as_u64().unwrap() as usize], "goto(Alive)");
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
fn only_a_shown_machine_is_formatted_and_long_text_is_cut() {
    let (page, mut hero) = (Page::open(), hero());
    hero.event('t');
    watch!("talker", hero);
    assert_eq!(page.show("talker").log["fields"], Value::Null);
    watch!("talker", hero);
    assert!(page.show("talker").log["fields"][2].as_str().unwrap().contains(r#"line: "Hello""#));

    hero.find_mut::<Talk>().unwrap().line = "é".repeat(100_000);
    watch!("talker", hero);
    let text = page.show("talker").log["fields"][2].as_str().unwrap().to_owned();
    assert!(text.len() < 4_200 && text.ends_with("é…"), "{text}");
}

#[test]
fn histories_follow_a_crowd_as_it_moves_in_memory() {
    let (page, mut random) = (Page::open(), fastrand::Rng::with_seed(1));
    let mut crowd = Vec::new();
    for frame in 0..60 {
        if frame < 12 {
            crowd.push((frame, hero(), vec!["seen Alive Idle"]));
        }
        random.shuffle(&mut crowd);
        for (id, hero, expected) in &mut crowd {
            if *id != frame && random.bool() {
                let is_idle = hero.is_active::<Idle>();
                hero.event(if is_idle { 'r' } else { 'i' });
                expected.push(if is_idle { "goto Alive Run" } else { "goto Alive Idle" });
            }
            watch!("mover", id, hero);
        }
        page.get("/news");
    }
    for (id, _, expected) in crowd {
        assert_eq!(page.show(&format!("mover {id}")).steps(), expected);
    }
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
    assert_eq!(page.show("left").steps(), ["seen Alive Idle", "goto Alive Run"]);
    assert_eq!(page.show("right").steps(), ["seen Alive Idle", "push Alive Idle Talk"]);
}

#[test]
fn a_crowd_without_ids_is_told_apart_by_place() {
    let (page, crowd) = (Page::open(), [hero(), hero(), hero()]);
    for _ in 0..4 {
        crowd.iter().for_each(|hero| watch!("twin", hero));
        page.get("/news");
    }
    assert_eq!(page.machines("twin").len(), 3);
}

#[test]
fn a_rollback_shows_and_the_steps_of_a_clone_do_not() {
    let (page, mut hero) = (Page::open(), hero());
    let saved = hero.clone();
    watch!("rolled back", hero);
    hero.event('r');
    hero.clone().event('t');
    watch!("rolled back", hero);
    hero = saved.clone();
    watch!("rolled back", hero);
    assert_eq!(
        page.show("rolled back").steps(),
        ["seen Alive Idle", "goto Alive Run", "seen Alive Idle"]
    );
    assert_eq!(hero, saved);
}

#[test]
fn a_machine_that_is_watched_no_more_has_gone_with_its_last_step() {
    let (page, mut leaver, stayer) = (Page::open(), hero(), hero());
    watch!("leaver", leaver);
    leaver.stop();
    let has_gone =
        || page.machines("leaver")[0]["gone"] == true && page.show("leaver").steps().len() > 1;
    play_until(|| watch!("stayer", stayer), has_gone);
    assert_eq!(page.show("leaver").steps(), ["seen Alive Idle", "stop"]);

    watch!("leaver", leaver);
    assert_eq!(page.machines("leaver")[0]["gone"], false);
}

#[test]
fn a_manager_is_found_behind_pointers_and_on_any_thread() {
    let (page, locked, boxed) = (Page::open(), Mutex::new(hero()), RefCell::new(Box::new(hero())));
    watch!("locked", locked.lock().unwrap());
    thread::scope(|scope| _ = scope.spawn(|| locked.lock().unwrap().event('r')));
    thread::scope(|scope| _ = scope.spawn(|| watch!("locked", locked.lock().unwrap())));
    watch!(String::from("boxed"), "<b>", &boxed.borrow(),);
    assert_eq!(page.show("locked").steps(), ["seen Alive Idle", "goto Alive Run"]);
    assert_eq!(page.show("boxed <b>").steps(), ["seen Alive Idle"]);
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
        assert_eq!(shown.log["hasFields"], false);
    }
}
