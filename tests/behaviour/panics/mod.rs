//! The user's code panics in or between steps, and the game catches that and tries to save.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use serde::Serialize;
use statemachine::{AnyState, Change, Machine, Manager, Next, machine};

use crate::log::{during, impl_for, log, ran};

thread_local! {
    /// How many more hooks may run before one panics.
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

fn burn() {
    let left = FUSE.get();
    FUSE.set(left.and_then(|left| left.checked_sub(1)));
    if left == Some(0) {
        // A panic that prints nothing.
        resume_unwind(Box::new(()));
    }
}

/// Gives `value`, as an expression that is logged as `name` and may panic.
fn risk<T>(name: &str, value: T) -> T {
    log(name);
    burn();
    value
}

fn changed<Id>(_: Change<Id>) {
    risk("on_change", ());
}

macro_rules! fused {
    () => {
        fused!(enter, exit, pause, resume);
    };
    ($($hook:ident),+) => {
        $(fn $hook(&mut self) {
            ran(self, stringify!($hook));
            burn();
        })+
    };
}

// These come after the macro, so that they see it.
mod flat;
mod nested;
mod overlays;
mod stacked;
mod triggers;

/// Some hooks or expressions that a call runs in a row, and what a panic in one of them leaves.
#[derive(Clone, Copy)]
enum Phase {
    /// They are part of a step, so the machine is torn.
    Step(&'static str),
    /// They are asked while the machine is whole, with the stack that is named second.
    Asked(&'static str, &'static str),
}

/// Takes the step once for each hook that it runs, with a panic in that hook.
#[track_caller]
fn assert_each_panic_tears<M: Manager + Serialize, T>(
    build: impl Fn() -> M,
    step: impl Fn(&mut M) -> T,
    stop: fn(&mut M),
    hooks: &'static str,
) {
    assert_each_panic(build, step, stop, &[Phase::Step(hooks)]);
}

/// Makes the call once for each thing that it runs, with a panic there.
#[track_caller]
fn assert_each_panic<M: Manager + Serialize, T>(
    build: impl Fn() -> M,
    call: impl Fn(&mut M) -> T,
    stop: fn(&mut M),
    phases: &[Phase],
) {
    let (culprits, phases): (Vec<&str>, Vec<Phase>) = phases
        .iter()
        .flat_map(|&phase @ (Phase::Step(names) | Phase::Asked(names, _))| {
            names.split(", ").map(move |name| (name, phase))
        })
        .unzip();
    let mut whole = build();
    assert_eq!(during(|| call(&mut whole)), culprits.join(", "));
    assert!(serde_json::to_string(&whole).is_ok());

    for (count, (culprit, phase)) in culprits.iter().zip(phases).enumerate() {
        let mut machine = build();
        let log = during(|| panic_after(count, || call(&mut machine)));
        assert_eq!(log, culprits[..=count].join(", "), "no hook may follow the panic");
        match phase {
            Phase::Step(_) => {
                let error = serde_json::to_string(&machine).expect_err(culprit).to_string();
                assert!(error.contains("panic"), "{error}");
                assert_eq!(stack_of(&machine), "", "{culprit}");
                assert_eq!(during(|| stop(&mut machine)), "", "{culprit}, then stop");
                assert!(serde_json::to_string(&machine).is_err(), "{culprit}, then stop");
            }
            Phase::Asked(_, stack) => {
                assert_eq!(stack_of(&machine), stack, "{culprit}");
                assert!(serde_json::to_string(&machine).is_ok(), "{culprit}");
            }
        }
    }
}

/// Makes a call in which `count` hooks run, and the next one panics.
#[track_caller]
fn panic_after<T>(count: usize, call: impl FnOnce() -> T) {
    FUSE.set(Some(count));
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err(), "nothing ran after {count} hooks");
}

fn stack_of(machine: &impl Manager) -> String {
    machine.stack().map(|state| state.id().to_string()).collect::<Vec<_>>().join(" ")
}
