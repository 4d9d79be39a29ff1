//! Timers, and the overlay that covers them.

use std::thread;
use std::time::Duration;

use serde_json::json;
use statemachine::{AnyState, Next, machine};
use statemachine_inspector::{Coverage, watch};

use crate::page::{Page, list};

#[machine(update(), clock = update, any(push(Console)), derive(Clone))]
#[derive(Clone)]
enum Boss {
    #[state(initial, after(4, goto(Slam)))]
    Tell,
    #[state(after(2, goto(Tell)))]
    Slam,
    #[state(pop)]
    Console,
}

impl BossHooks for Tell {}
impl BossHooks for Slam {}
impl BossHooks for Console {}

#[test]
fn a_shown_machine_tells_the_progress_of_its_timer() {
    let (page, mut boss) = (Page::open(), BossMachine::start(Tell));
    watch!("timed", boss);
    assert_eq!(page.show("timed").kind["states"][1]["timer"], "after 2");
    let timers = [(); 5].map(|()| {
        boss.update();
        watch!("timed", boss);
        page.show("timed").log["reading"]["timers"].clone()
    });
    assert_eq!(json!(timers), json!([[[0, 0.25]], [[0, 0.5]], [[0, 0.75]], [], [[1, 0.5]]]));
    assert_eq!(page.show("timed").last()["cause"], "after");
}

#[test]
fn a_covered_timer_is_right_whoever_was_shown_and_unknown_after_a_load() {
    let (page, mut boss) = (Page::open(), BossMachine::start(Tell));
    let timers = |boss: &BossMachine| {
        watch!("paused", 0, boss);
        page.show("paused 0");
        watch!("paused", 0, boss);
        page.show("paused 0").log["reading"]["timers"].clone()
    };
    boss.update();
    boss.apply(AnyState::push(Console));
    let earlier = boss.clone();
    assert_eq!(timers(&boss), json!([[0, 0.25]]));

    boss.apply(Next::<Boss, Console>::pop());
    boss.update();
    boss.update();
    boss.apply(AnyState::push(Console));
    assert_eq!(timers(&boss), json!([[0, 0.75]]));
    assert_eq!(timers(&earlier), json!([[0, 0.25]]));
    assert_eq!(timers(&BossMachine::from_stack(boss.stack().cloned()).unwrap()), json!([]));
}

#[test]
fn a_state_that_is_entered_anew_has_no_progress_from_its_last_time() {
    let (page, mut boss) = (Page::open(), BossMachine::start(Tell));
    boss.update();
    boss.apply(Next::<Boss, Tell>::goto(Slam));
    boss.apply(Next::<Boss, Slam>::goto(Tell));
    watch!("anew", boss);
    assert_eq!(page.show("anew").last()["reading"]["timers"], json!([]));
}

#[test]
fn coverage_counts_a_timer_only_when_it_fires() {
    let (coverage, mut boss) = (Coverage::of::<BossMachine>(), BossMachine::start(Tell));
    coverage.record(|| boss.apply(Next::<Boss, Tell>::goto(Slam)));
    assert_eq!(coverage.missed().count(), 4);
    coverage.record(|| [boss.update(), boss.update()]);
    assert!(coverage.to_string().contains("Tell: after") && coverage.missed().count() == 3);
}

#[test]
fn a_step_beneath_an_overlay_leaves_it_on_top_and_as_old() {
    let (page, mut boss) = (Page::open(), BossMachine::start(Tell));
    watch!("covered", boss);
    boss.apply(AnyState::push(Console));
    watch!("covered", boss);
    let pushed = page.show("covered").last()["at"].clone();
    thread::sleep(Duration::from_millis(3));
    boss.apply(Next::<Boss, Tell>::goto(Slam));
    watch!("covered", boss);

    let shown = page.show("covered");
    assert_eq!(shown.steps(), ["start Tell", "push Tell Console", "goto Slam Console"]);
    assert_eq!(
        list(&shown.last()["stack"]),
        [json!([1, shown.last()["at"], true]), json!([2, pushed, true])]
    );
}

#[test]
fn coverage_spells_and_draws_them() {
    let coverage = Coverage::of::<BossMachine>();
    let text = "\
Boss took 0 of 4 edges. Never taken:
  Tell: after(4, goto(Slam))
  Slam: after(2, goto(Tell))
  Console: pop
  any(push(Console))";
    assert_eq!(coverage.to_string(), text);
    let svg = coverage.svg().unwrap();
    assert!(svg.contains(">after 4</text>"), "{svg}");
    assert!(svg.contains(r#"data-edge="2" data-from="2" data-to="4""#), "{svg}");
}
