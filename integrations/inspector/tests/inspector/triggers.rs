//! Edges that say why they are taken.

use statemachine::{Next, machine};
use statemachine_inspector::{Coverage, watch};

use crate::page::Page;

#[machine(context(ammo: u8), update(), clock = update, event(word: &str), any(when(ammo > 99, quit)))]
enum Sentry {
    #[state(initial, on(event("</text><b>"), goto(Aim)), when(ammo == 9, goto(Aim)))]
    Idle,
    #[state(after(1, when(ammo > 0, goto(Aim)), goto(Idle)), on(event if word.is_empty(), goto(Aim)))]
    Aim,
}

#[test]
fn coverage_counts_each_trigger_by_itself_and_only_when_it_fires() {
    let (coverage, mut sentry) = (Coverage::of::<SentryMachine>(), SentryMachine::start(Idle, 0));
    coverage.record(|| sentry.apply(Next::<Sentry, Idle>::goto(Aim), 0));
    let text = r#"Sentry took 0 of 6 edges. Never taken:
  Idle: on(event("</text><b>"), goto(Aim))
  Idle: when(ammo == 9, goto(Aim))
  Aim: after(1, when(ammo > 0, goto(Aim)))
  Aim: after(1, goto(Idle))
  Aim: on(event if word.is_empty(), goto(Aim))
  any(when(ammo > 99, quit))"#;
    assert_eq!(coverage.to_string(), text);

    coverage.record(|| [sentry.update(0), sentry.event("</text><b>", 0), sentry.event("", 0)]);
    let missed = coverage.missed().map(|edge| edge.trigger().unwrap().to_string());
    let missed: Vec<_> = missed.collect();
    assert_eq!(missed, ["when ammo == 9", "after 1 when ammo > 0", "when ammo > 99"]);
}

#[test]
fn each_edge_has_its_label_as_text_and_two_loops_lie_apart() {
    let svg = Coverage::of::<SentryMachine>().svg().unwrap();
    let place = |label: &str| {
        let (before, _) = svg.split_once(&format!(">{label}</text>")).expect(label);
        before.rsplit_once("<text").unwrap().1
    };
    assert_ne!(place("on event(&#34;&#60;/text&#62;&#60;b&#62;&#34;)"), place("when ammo == 9"));
    assert_ne!(place("after 1 when ammo &#62; 0"), place("on event if"));
}

#[test]
fn the_log_tells_a_trigger_that_fired_from_a_call_that_took_its_step() {
    let (page, mut sentry) = (Page::open(), SentryMachine::start(Idle, 0));
    sentry.apply(Next::<Sentry, Idle>::goto(Aim), 0);
    sentry.update(0);
    sentry.decide(9);
    watch!("sentry", sentry);
    let shown = page.show("sentry");
    let reasons = shown.entries()[1..].iter().map(|entry| {
        let edge = &shown.kind["edges"][entry["edge"].as_u64().unwrap() as usize];
        if entry["triggered"] == true { &edge["trigger"] } else { &entry["cause"] }
    });
    assert_eq!(reasons.collect::<Vec<_>>(), ["apply", "after 1", "when ammo == 9"]);
}
