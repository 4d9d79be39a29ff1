//! The recording as the page reads it. Nothing here borrows from it, so it can be written unlocked.

use serde::{Serialize, Serializer};
use statemachine::Graph;

use super::Millis;
use super::log::Log;
use super::machine::Machine;
use crate::feed::Stack;
use crate::spelling;

/// What a page has, and what it shows.
pub struct Query {
    /// The revision that it has.
    pub since: u64,
    /// The serial of the machine that it shows.
    pub machine: Option<u64>,
    /// The number of the last entry that it has of that machine.
    pub after: u32,
}

#[derive(Serialize)]
pub struct News {
    pub run: String,
    pub game: String,
    pub revision: u64,
    pub now: Millis,
    pub frame: u32,
    pub missed: u64,
    /// The most machines that can be shown, if there are that many.
    pub limit: Option<usize>,
    pub panic: Option<Panic>,
    pub hold: Option<u32>,
    pub kinds: Vec<KindView>,
    pub machines: Vec<MachineView>,
    pub log: Option<Log>,
}

/// The latest panic of the game.
#[derive(Clone, Serialize)]
pub struct Panic {
    pub count: u32,
    pub frame: u32,
    pub at: Millis,
    pub message: String,
}

#[derive(Serialize)]
pub struct KindView {
    index: usize,
    name: &'static str,
    states: Vec<StateView>,
    edges: Vec<EdgeView>,
}

#[derive(Serialize)]
struct StateView {
    name: &'static str,
    parent: Option<usize>,
    /// Its `after`, in words.
    timer: Option<String>,
}

#[derive(Serialize)]
struct EdgeView {
    /// Without its trigger, which need not be why it was taken.
    step: String,
    trigger: Option<String>,
}

impl KindView {
    pub fn of(index: usize, graph: &Graph) -> Self {
        let states = graph.states().iter();
        let mut states: Vec<_> = states
            .map(|it| StateView { name: it.name(), parent: it.parent(), timer: None })
            .collect();
        for edge in graph.edges() {
            if let (Some(state), Some(duration)) = (edge.from(), edge.duration()) {
                states[state].timer = Some(format!("after {duration}"));
            }
        }
        let edges = graph.edges().iter().map(|edge| EdgeView {
            step: spelling::step(graph, edge),
            trigger: edge.trigger().map(|trigger| trigger.to_string()),
        });
        Self { index, name: graph.name(), states, edges: edges.collect() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MachineView {
    index: usize,
    serial: u64,
    log_revision: u64,
    kind: usize,
    name: Option<String>,
    id: Option<String>,
    has_fields: bool,
    is_gone: bool,
    /// The frame of its last `watch!`, if it has gone.
    last_watched: Option<u32>,
    /// Whether several machines go by its name.
    is_shared: bool,
    #[serde(serialize_with = "states")]
    stack: Stack,
    hidden: usize,
}

fn states<S: Serializer>(stack: &Stack, serializer: S) -> Result<S::Ok, S::Error> {
    stack.states().serialize(serializer)
}

impl MachineView {
    pub fn of(index: usize, machine: &Machine) -> Self {
        let name = machine.name.as_ref().map(|(_, name)| name);
        Self {
            index,
            serial: machine.serial,
            log_revision: machine.log_revision,
            kind: machine.kind,
            name: name.map(|name| name.text.clone()),
            id: name.and_then(|name| name.id.clone()),
            has_fields: name.is_some_and(|name| name.has_fields),
            is_gone: machine.is_gone,
            last_watched: machine.is_gone.then(|| machine.watched()),
            is_shared: machine.namesakes.are_many(),
            stack: machine.stack,
            hidden: machine.stack.hidden(),
        }
    }
}
