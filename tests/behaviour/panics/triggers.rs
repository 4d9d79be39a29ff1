//! Steps by `decide`, `when`, `on` and `after`, and the expressions that lead to them.

use super::Phase::{Asked, Step};
use super::*;

#[machine(
    update(dt: u32),
    clock = update.dt,
    noise = event(volume: u32),
    on_change = changed,
    derive(Serialize),
)]
#[derive(Serialize)]
enum Guard {
    #[state(initial, goto(Alert))]
    Choose,
    #[state(initial, when(risk("condition", true), goto(Aim { ammo: risk("value", 1) })))]
    Alert,
    #[state(initial)]
    #[state(after(once(risk("duration", 2)), when(risk("condition", self.ammo > 0), goto(Reload))))]
    Aim { ammo: u32, elapsed: u32, duration: Option<u32> },
    #[state(initial, after(once(risk("next duration", 5)), push(Look { at: risk("value", 0) })))]
    Reload,
    #[state(on(noise if risk("condition", volume > 0), push(Look { at: risk("value", volume) })))]
    #[state(initial, on(update if risk("condition", dt > 0), goto(Alert)))]
    Patrol,
    #[state(after(self.patience(), pop))]
    Look { at: u32, elapsed: u32 },
}
impl_for!(GuardHooks: Alert, Aim, Reload, Patrol, Look => { fused!(); });

impl GuardHooks for Choose {
    fused!();

    fn decide(&mut self) -> Next<Guard, Self> {
        risk("Choose.decide", Next::goto(Alert))
    }
}

impl Look {
    fn patience(&self) -> u32 {
        burn();
        self.at
    }
}

/// What follows on arrival in `Alert`, or before its update.
const ALERT: [Phase; 3] = [
    Asked("condition, value", "Alert"),
    Step("Alert.exit, Aim.enter, on_change"),
    Asked("duration", "Aim"),
];

#[track_caller]
fn check<T>(build: fn() -> GuardMachine, call: fn(&mut GuardMachine) -> T, phases: &[&[Phase]]) {
    assert_each_panic(build, call, GuardMachine::stop, &phases.concat());
}

#[test]
fn steps_by_decide_and_when() {
    let choosing = || GuardMachine::start(Choose);
    let choice = [Asked("Choose.decide", "Choose"), Step("Choose.exit, Alert.enter, on_change")];
    check(choosing, |guard| guard.update(1), &[&choice, &ALERT]);
    check(choosing, GuardMachine::decide, &[&choice, &ALERT]);
    check(|| GuardMachine::start(Alert), |guard| guard.update(1), &[&ALERT]);
}

#[test]
fn steps_by_on() {
    let patrolling = || GuardMachine::start(Patrol);
    let looks = [Asked("condition, value", "Patrol"), Step("Patrol.pause, Look.enter, on_change")];
    check(patrolling, |guard| guard.noise(1), &[&looks]);
    let wakes = [Asked("condition", "Patrol"), Step("Patrol.exit, Alert.enter, on_change")];
    check(patrolling, |guard| guard.update(1), &[&wakes, &ALERT]);
}

#[test]
fn a_step_by_after_and_the_duration_that_it_draws() {
    let aiming = || GuardMachine::start(Aim { ammo: 1, elapsed: 0, duration: None });
    let phases = [
        Asked("duration, condition", "Aim"),
        Step("Aim.exit, Reload.enter, on_change"),
        Asked("next duration", "Reload"),
    ];
    check(aiming, |guard| guard.update(3), &[&phases]);
}

#[test]
fn a_timer_stays_due_after_a_panic_in_its_value() {
    let mut guard = GuardMachine::start(Reload);
    assert_eq!(during(|| panic_after(1, || guard.update(5))), "next duration, value");
    assert_eq!(during(|| guard.update(0)), "value, Reload.pause, Look.enter, on_change");
}

#[test]
fn a_timer_keeps_its_time_after_a_panic_in_a_plain_duration() {
    let mut guard = GuardMachine::start(Patrol);
    guard.noise(2);
    panic_after(0, || guard.update(1));
    assert_eq!(stack_of(&guard), "Patrol Look");
    assert_eq!(during(|| guard.update(1)), "Look.exit, on_change, Patrol.resume");
}
