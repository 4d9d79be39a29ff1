//! One face for every manager under test.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use statemachine::{Machine, Manager, Status};

use crate::script::{Fault, Script};
use crate::spec::{Edge, Spec};
use crate::trace::{Label, Name};

/// A call on a manager that exists.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Update(u32),
    Physics,
    Event(u32),
    Decide,
    Render,
    Broadcast,
    Apply(Name, Edge, u32),
    ApplyAny(Edge, u32),
    Stop,
    Reenter,
}

/// Why a call gave no status.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Abort {
    Failed,
    /// The panic of a debug build, at decisions that go on for ever.
    Unsettled,
}

impl From<Fault> for Abort {
    fn from(_: Fault) -> Self {
        Self::Failed
    }
}

/// `None` for a method that has no status.
pub type Returned<Error = Abort> = Result<Option<Status<u32>>, Error>;

/// The context of the manager `M`.
pub type ScriptOf<M> = Script<<<M as Manager>::Machine as Machine>::Id>;

/// What a manager says about itself.
#[derive(Debug, PartialEq)]
pub struct View {
    pub is_running: bool,
    pub depth: usize,
    pub id: Option<Name>,
    pub current: Option<Label>,
    /// The answer to `who`, which a state without an impl leaves at `None`.
    pub query: Option<Option<Label>>,
    pub stack: Vec<Label>,
    pub visible: Vec<Label>,
    /// `is_active` for each state of the table.
    pub active: Vec<bool>,
    /// `find` for each state of the table.
    pub found: Vec<Option<Label>>,
}

/// The `output` of a machine, if only `()`.
pub trait Output: Sized {
    const HOLDS_MARK: bool;

    fn marked(mark: u32) -> Self;
    fn mark(self) -> u32;

    fn with_mark(status: Status<Self>) -> Status<u32> {
        match status {
            Status::Stayed => Status::Stayed,
            Status::Changed => Status::Changed,
            Status::Unhandled => Status::Unhandled,
            Status::Refused => Status::Refused,
            Status::Quit(output) => Status::Quit(output.mark()),
            Status::Stopped => Status::Stopped,
        }
    }
}

impl Output for u32 {
    const HOLDS_MARK: bool = true;

    fn marked(mark: u32) -> Self {
        mark
    }

    fn mark(self) -> u32 {
        self
    }
}

impl Output for () {
    const HOLDS_MARK: bool = false;

    fn marked(_: u32) {}

    fn mark(self) -> u32 {
        0
    }
}

pub trait Subject:
    Manager<Machine: Serialize> + Default + Clone + Debug + PartialEq + Serialize + DeserializeOwned
{
    const CAN_FAIL: bool;
    /// Whether the machine has an `on_change`.
    const IS_OBSERVED: bool;

    fn spec() -> &'static Spec;
    fn build(state: Label) -> Self::Machine;
    fn label(state: &Self::Machine) -> Label;
    /// `start` with a script, and `starting_at` without.
    fn begin(state: Label, script: Option<&mut ScriptOf<Self>>) -> Self;
    /// The error holds the index and name of the state that was refused.
    fn rebuild(stack: Vec<Self::Machine>) -> Result<Self, (usize, Name)>;
    fn call(&mut self, call: Call, script: &mut ScriptOf<Self>) -> Returned<Fault>;
    fn view(&self) -> View;
    /// `None` if the machine has no query `pose`.
    fn ask_pose(&self, offset: u32) -> Option<Option<u32>>;
}
