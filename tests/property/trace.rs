//! What a machine can be seen to do. The record is thread-local, since `Drop` takes no context.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Debug};

use serde::{Deserialize, Serialize};
use statemachine::{Change, StateId, Step};

use crate::script::Script;

/// The name of a state or of a payload's type.
pub type Name = &'static str;

/// A state or payload, and the number that it holds: 0 for a unit state or a default one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub name: Name,
    pub mark: u32,
}

impl Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.name, self.mark)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
    Update,
    Event,
    Render,
    Broadcast,
    Receive(Label),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    /// A hook ran for a state, and was lent these parents.
    Ran(Hook, Label, Vec<Label>),
    Converted(Label),
    Dropped(Label),
    Changed(Step, Option<Name>, Option<Name>),
}

thread_local! {
    static TRACE: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
    static LIVE_MARKS: Cell<isize> = const { Cell::new(0) };
}

pub fn record(entry: Entry) {
    TRACE.with_borrow_mut(|trace| trace.push(entry));
}

pub fn take() -> Vec<Entry> {
    TRACE.take()
}

pub fn live_marks() -> isize {
    LIVE_MARKS.get()
}

/// The `on_change` of every machine that has one.
pub fn observe<Id: StateId>(change: Change<Id>, _: &mut Script) {
    let name = |id: Id| Id::GRAPH.states()[id.index()].name();
    let (from, to) = (change.from.map(name), change.to.map(name));
    record(Entry::Changed(change.step, from, to));
}

/// The data of a state or payload. Marks count themselves, so that a leak shows.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Mark<const PADDING: usize> {
    number: u32,
    padding: [u8; PADDING],
}

impl<const PADDING: usize> Mark<PADDING> {
    pub fn get(&self) -> u32 {
        self.number
    }
}

impl<const PADDING: usize> From<u32> for Mark<PADDING> {
    fn from(number: u32) -> Self {
        LIVE_MARKS.set(live_marks() + 1);
        Self { number, padding: [0; PADDING] }
    }
}

impl<const PADDING: usize> From<Mark<PADDING>> for u32 {
    fn from(mark: Mark<PADDING>) -> Self {
        mark.number
    }
}

impl<const PADDING: usize> Default for Mark<PADDING> {
    fn default() -> Self {
        Self::from(0)
    }
}

impl<const PADDING: usize> Clone for Mark<PADDING> {
    fn clone(&self) -> Self {
        Self::from(self.number)
    }
}

impl<const PADDING: usize> Drop for Mark<PADDING> {
    fn drop(&mut self) {
        LIVE_MARKS.set(live_marks() - 1);
    }
}

/// A state or payload that shows in the trace.
pub trait Labelled {
    fn marked(mark: u32) -> Self;
    fn label(&self) -> Label;
}

/// Implements [`Labelled`], and a `Drop` that shows in the trace.
macro_rules! labelled {
    ($Type:ident $({ $field:ident })?) => {
        impl $crate::trace::Labelled for $Type {
            fn marked(_mark: u32) -> Self {
                Self { $($field: _mark.into())? }
            }

            fn label(&self) -> $crate::trace::Label {
                let mark = 0 $(+ self.$field.get())?;
                $crate::trace::Label { name: stringify!($Type), mark }
            }
        }

        impl Drop for $Type {
            fn drop(&mut self) {
                use $crate::trace::{Entry, Labelled, record};
                record(Entry::Dropped(self.label()));
            }
        }
    };
}
pub(crate) use labelled;

/// A value to pop.
pub struct Answer {
    mark: Mark<0>,
}

/// Another value to pop.
pub struct Score {
    mark: Mark<0>,
}

/// The payload of every `goto_with`.
pub struct Parcel {
    mark: Mark<0>,
}

labelled!(Answer { mark });
labelled!(Score { mark });
labelled!(Parcel { mark });
