//! Timers, and the overlay that covers them.

use std::thread;
use std::time::Duration;

use serde_json::json;
use statemachine::{AnyState, Next, machine};
use statemachine_inspector::{Coverage, watch};

use crate::page::{Page, list};

#[machine(update(), clock = update, any(push(Console)))]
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
    assert_eq!(page.show("timed").kind["states"][1]["timer"], 1);
    let timers = [(); 5].map(|()| {
        boss.update();
        watch!("timed", boss);
        page.show("timed").log["timers"].clone()
    });
    assert_eq!(json!(timers), json!([[[0, 0.25]], [[0, 0.5]], [[0, 0.75]], [], [[1, 0.5]]]));
    assert_eq!(page.show("timed").last()["cause"], "after");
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
    assert_eq!(shown.steps(), ["seen Tell", "push Tell Console", "goto Slam Console"]);
    assert_eq!(list(&shown.last()["stack"]), [json!([1, shown.last()["at"]]), json!([2, pushed])]);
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
