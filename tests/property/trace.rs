//! What a machine can be seen to do. The record is thread-local, since `Drop` takes no context.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Debug};

use serde::{Deserialize, Serialize};
use statemachine::{Change, StateId, Step};

use crate::script::Script;

/// The name of a state or of a payload's type.
pub type Name = &'static str;

/// A state or payload, and the numbers that it holds: 0 for a field that it lacks, or by default.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub name: Name,
    pub mark: u32,
    pub elapsed: u32,
}

impl Label {
    pub fn new(name: Name, mark: u32) -> Self {
        Self { name, mark, elapsed: 0 }
    }

    /// A number that depends on the mark, and is small enough for a duration.
    pub fn digit(self) -> u32 {
        (self.mark + 2) % 5
    }
}

impl Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}@{}", self.name, self.mark, self.elapsed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
    Update,
    /// An update hook that is never the clock.
    Physics,
    Event,
    Decide,
    Render,
    Broadcast,
    Receive(Label),
}

impl Hook {
    pub fn name(self) -> Name {
        match self {
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::Update => "update",
            Self::Physics => "physics",
            Self::Event => "event",
            Self::Decide => "decide",
            Self::Render => "render",
            Self::Broadcast => "notify",
            Self::Receive(_) => "receive",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    /// A hook ran for a state, and was lent these parents.
    Ran(Hook, Label, Vec<Label>),
    Converted(Label),
    Dropped(Label),
    Changed(Changed),
}

/// A `Change`, with names for its indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Changed {
    pub step: Step,
    pub from: Option<Name>,
    pub to: Option<Name>,
    pub by: Option<Name>,
    pub edge: Option<Declared>,
    pub cause: Name,
}

impl Changed {
    pub fn without_edge(step: Step, from: Option<Name>, to: Option<Name>, cause: Name) -> Self {
        Self { step, from, to, by: None, edge: None, cause }
    }
}

/// Enough of an edge in `GRAPH` to tell it from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declared {
    pub step: Step,
    pub from: Option<Name>,
    pub to: Option<Name>,
    pub popped: Option<Name>,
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
    let name = |index: usize| Id::GRAPH.states()[index].name();
    let [from, to, by] = [change.from, change.to, change.by].map(|id| Some(name(id?.index())));
    let edge = change.edge.map(|index| Id::GRAPH.edges()[index]).map(|edge| Declared {
        step: edge.step(),
        from: edge.from().map(name),
        to: edge.to().map(name),
        popped: edge.payload().filter(|_| edge.step() == Step::Pop),
    });
    record(Entry::Changed(Changed { step: change.step, from, to, by, edge, cause: change.cause }));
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
pub trait Labelled: Sized {
    const NAME: Name;

    fn build(label: Label) -> Self;
    fn label(&self) -> Label;
    fn relabel(&mut self, label: Label);

    fn marked(mark: u32) -> Self {
        Self::build(Label::new(Self::NAME, mark))
    }

    fn digit(&self) -> u32 {
        self.label().digit()
    }
}

/// Implements [`Labelled`], and a `Drop` that shows in the trace. The fields are those of `Label`.
macro_rules! labelled {
    ($Type:ident $({ $($field:ident),+ })?) => {
        impl $crate::trace::Labelled for $Type {
            const NAME: $crate::trace::Name = stringify!($Type);

            fn build(_label: $crate::trace::Label) -> Self {
                Self { $($($field: _label.$field.into()),+)? }
            }

            fn label(&self) -> $crate::trace::Label {
                $crate::trace::Label {
                    $($($field: self.$field.clone().into(),)+)?
                    ..$crate::trace::Label::new(Self::NAME, 0)
                }
            }

            fn relabel(&mut self, _label: $crate::trace::Label) {
                $($(self.$field = _label.$field.into();)+)?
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
