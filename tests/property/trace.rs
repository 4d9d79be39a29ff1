//! What a machine can be seen to do. The record is thread-local, since `Drop` takes no context.

use std::cell::RefCell;
use std::fmt::{self, Debug};

use statemachine::graph::{Edge, TriggerKind};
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
    pub duration: Option<u32>,
    pub tab: Tab,
}

impl Label {
    pub fn new(name: Name, mark: u32) -> Self {
        Self { name, mark, elapsed: 0, duration: None, tab: Tab(None) }
    }

    /// A number that depends on the mark, and is small enough for a duration.
    pub fn digit(self) -> u32 {
        (self.mark + 2) % 5
    }
}

impl Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}@{}", self.name, self.mark, self.elapsed)?;
        self.duration.iter().try_for_each(|duration| write!(f, "/{duration}"))?;
        self.tab.0.iter().try_for_each(|tab| write!(f, ">{tab}"))
    }
}

/// What the place of a `history` holds, with a name for the machine's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tab(pub Option<Name>);

impl<Id: StateId> From<Option<Id>> for Tab {
    fn from(id: Option<Id>) -> Self {
        Self(id.map(name_of))
    }
}

impl<Id: StateId> From<Tab> for Option<Id> {
    fn from(tab: Tab) -> Self {
        tab.0.map(id_of)
    }
}

pub fn name_of<Id: StateId>(id: Id) -> Name {
    Id::GRAPH.states()[id.index()].name()
}

pub fn id_of<Id: StateId>(name: Name) -> Id {
    let mut ids = Id::ALL.iter().copied();
    ids.find(|&id| name_of(id) == name).expect("the enum has every state of the table")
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
    /// The two queries, which leave no trace.
    Who,
    Pose,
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
            Self::Who => "who",
            Self::Pose => "pose",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A hook ran for a state, and was lent these parents.
    Ran(Hook, Label, Vec<Label>),
    Converted(Label),
    Dropped(Label),
    Changed(Changed),
}

/// A `Change`, with names for its indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Changed {
    pub step: Step,
    pub from: Option<Name>,
    pub to: Option<Name>,
    pub by: Option<Name>,
    pub edge: Option<Declared>,
    pub cause: Name,
    pub triggered: bool,
}

impl Changed {
    pub fn without_edge(step: Step, from: Option<Name>, to: Option<Name>, cause: Name) -> Self {
        Self { step, from, to, by: None, edge: None, cause, triggered: false }
    }
}

/// Enough of an edge in `GRAPH` to tell it from all others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declared {
    pub step: Step,
    pub from: Option<Name>,
    pub to: Option<Name>,
    pub popped: Option<Name>,
    /// The word of its trigger, and how many triggers with an edge its state declares before it.
    pub trigger: Option<(TriggerKind, usize)>,
}

thread_local! {
    static TRACE: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

pub fn record(entry: Entry) {
    TRACE.with_borrow_mut(|trace| trace.push(entry));
}

pub fn take() -> Vec<Entry> {
    TRACE.take()
}

/// The `on_change` of every machine that has one.
pub fn observe<Id: StateId>(change: Change<Id>, _: &mut Script<Id>) {
    let Change { step, cause, triggered, .. } = change;
    let [from, to, by] = [change.from, change.to, change.by].map(|id| id.map(name_of));
    let edge = change.edge.map(declared::<Id>);
    record(Entry::Changed(Changed { step, from, to, by, edge, cause, triggered }));
}

fn declared<Id: StateId>(index: usize) -> Declared {
    let (edges, name) = (Id::GRAPH.edges(), |state: usize| name_of(Id::ALL[state]));
    let edge = edges[index];
    let is_sibling = |other: &&Edge| other.from() == edge.from() && other.trigger().is_some();
    let rank = edges[..index].iter().filter(is_sibling).count();
    Declared {
        step: edge.step(),
        from: edge.from().map(name),
        to: edge.to().map(name),
        popped: edge.payload().filter(|_| edge.step() == Step::Pop),
        trigger: edge.trigger().map(|trigger| (trigger.kind(), rank)),
    }
}
