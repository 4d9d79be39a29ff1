//! One face for every manager under test.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use statemachine::{Graph, Status};

use crate::script::{Fault, Script};
use crate::spec::{Edge, Spec};
use crate::trace::{Label, Name};

/// A call on a manager that exists.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Update,
    Event,
    Render,
    Broadcast,
    Apply(Name, Edge, u32),
    ApplyAny(Edge, u32),
    Stop,
    Reenter,
}

/// `None` for a method that has no status.
pub type Returned = Result<Option<Status<u32>>, Fault>;

/// What a manager says about itself.
#[derive(Debug, PartialEq)]
pub struct View {
    pub is_running: bool,
    pub depth: usize,
    pub id: Option<Name>,
    pub current: Option<Label>,
    pub query: Option<Label>,
    pub stack: Vec<Label>,
    pub visible: Vec<Label>,
    /// `is_active` for each state of the table.
    pub active: Vec<bool>,
    /// `find` for each state of the table.
    pub found: Vec<Option<Label>>,
}

pub trait Subject: Default + Clone + Debug + PartialEq + Serialize + DeserializeOwned {
    type Enum: Serialize;

    const DECLARED: Graph;
    const CAN_FAIL: bool;
    /// Whether the machine has an `on_change`.
    const IS_OBSERVED: bool;

    fn spec() -> &'static Spec;
    fn build(state: Label) -> Self::Enum;
    fn start_at(state: Label, script: &mut Script) -> Self;
    /// The error holds the index and name of the state that was refused.
    fn rebuild(stack: Vec<Self::Enum>) -> Result<Self, (usize, Name)>;
    fn call(&mut self, call: Call, script: &mut Script) -> Returned;
    fn view(&self) -> View;
}
