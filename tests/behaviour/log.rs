//! A log of hooks. It is thread-local, so that `Drop` and machines without a context can write to
//! it.

use std::any::type_name;
use std::cell::RefCell;

use statemachine::{Change, StateId};

thread_local! {
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// What `action` logs, with commas between the lines.
pub fn during<T>(action: impl FnOnce() -> T) -> String {
    LINES.take();
    // Whatever `action` returns is dropped after the log is read.
    let _returned = action();
    LINES.take().join(", ")
}

pub fn log(line: impl Into<String>) {
    LINES.with_borrow_mut(|lines| lines.push(line.into()));
}

/// Logs `State.hook`.
pub fn ran<S>(_: &S, hook: &str) {
    let state = type_name::<S>().rsplit("::").next().unwrap();
    log(format!("{state}.{hook}"));
}

/// An `on_change` that logs `step(From>To)`.
pub fn changed<Id: StateId>(change: Change<Id>) {
    let name = |id: Option<Id>| id.map(|id| id.to_string()).unwrap_or_default();
    log(format!("{}({}>{})", change.step, name(change.from), name(change.to)));
}

/// Writes `enter`, `exit`, `pause` and `resume` hooks that log themselves.
macro_rules! log_lifecycle {
    () => {
        $crate::log::log_lifecycle!(enter, exit, pause, resume);
    };
    ($($hook:ident),+) => {
        $(fn $hook(&mut self) {
            $crate::log::ran(self, stringify!($hook));
        })+
    };
}

/// Implements a hooks trait for some states, each with the same items.
macro_rules! impl_for {
    ($Hooks:ident: $($State:ty),+ => $items:tt) => {
        $(impl $Hooks for $State $items)+
    };
}

pub(crate) use {impl_for, log_lifecycle};
