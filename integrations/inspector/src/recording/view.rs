//! The recording as the page reads it.

use std::env;

use serde::Serialize;

use super::history::Entry;
use super::register::{Kind, MAX_MACHINES, Machine};
use super::{Millis, Recording};
use crate::feed::roster;
use crate::spelling;

/// What a page has, and what it shows.
#[derive(Default)]
pub struct Query {
    /// The revision that it has.
    pub since: u64,
    /// The index of the machine that it shows.
    pub machine: Option<usize>,
    /// The number of the last entry that it has of that machine.
    pub after: u32,
}

#[derive(Serialize)]
struct View<'a> {
    run: &'a str,
    game: String,
    revision: u64,
    now: Millis,
    frame: u32,
    missed: u64,
    /// The most machines that can be shown, if there are that many.
    limit: Option<usize>,
    kinds: Vec<KindView>,
    machines: Vec<MachineView<'a>>,
    logs: Vec<LogView<'a>>,
}

#[derive(Serialize)]
struct KindView {
    index: usize,
    name: &'static str,
    states: Vec<StateView>,
    edges: Vec<String>,
}

#[derive(Serialize)]
struct StateView {
    name: &'static str,
    parent: Option<usize>,
    /// The edge of its `after`.
    timer: Option<usize>,
}

#[derive(Serialize)]
struct MachineView<'a> {
    index: usize,
    serial: u64,
    kind: usize,
    name: Option<&'a str>,
    gone: bool,
    stack: Vec<u16>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LogView<'a> {
    serial: u64,
    entries: Vec<EntryView<'a>>,
    first_taken: &'a [u32],
    has_fields: bool,
    fields: Option<&'a [String]>,
    timers: &'a [(u16, f32)],
}

#[derive(Serialize)]
struct EntryView<'a> {
    number: u32,
    frame: u32,
    at: Millis,
    stack: &'a [(u16, Millis)],
    hidden: usize,
    #[serde(flatten)]
    taken: Option<ChangeView>,
}

#[derive(Serialize)]
struct ChangeView {
    step: String,
    from: Option<u16>,
    to: Option<u16>,
    by: Option<u16>,
    edge: Option<usize>,
    cause: &'static str,
}

impl Recording {
    /// What has changed since the page last asked.
    pub fn news(&mut self, query: &Query) -> serde_json::Result<Vec<u8>> {
        self.catch_up();
        self.settle(|_| false);
        let shown = query.machine.filter(|&index| index < self.register.machines.len());
        if let Some(index) = shown {
            self.show(index);
        }
        let log = shown.map(|index| log_view(&self.register.machines[index], query.after));
        serde_json::to_vec(&self.view(query.since, log.into_iter().collect()))
    }

    /// All of it, to be saved.
    pub fn whole(&mut self) -> serde_json::Result<Vec<u8>> {
        self.catch_up();
        self.settle(|_| false);
        let logs = self.register.machines.iter().map(|machine| log_view(machine, 0));
        serde_json::to_vec(&self.view(0, logs.collect()))
    }

    fn view<'a>(&'a self, since: u64, logs: Vec<LogView<'a>>) -> View<'a> {
        let kinds =
            self.register.kinds.iter().enumerate().filter(|(_, kind)| kind.revision > since);
        let machines =
            self.register.machines.iter().enumerate().filter(|(_, it)| it.revision > since);
        let program = env::current_exe().unwrap_or_default();
        View {
            run: &self.run,
            game: program.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            revision: self.register.revision,
            now: self.now(),
            frame: roster::frame(),
            missed: self.feed.missed_steps(),
            limit: self.register.is_full().then_some(MAX_MACHINES),
            kinds: kinds.map(kind_view).collect(),
            machines: machines.map(machine_view).collect(),
            logs,
        }
    }
}

fn kind_view((index, Kind { graph, .. }): (usize, &Kind)) -> KindView {
    let states = graph.states().iter();
    let mut states: Vec<_> =
        states.map(|it| StateView { name: it.name(), parent: it.parent(), timer: None }).collect();
    for (index, edge) in graph.edges().iter().enumerate() {
        if let (Some(state), Some(_)) = (edge.from(), edge.duration()) {
            states[state].timer = Some(index);
        }
    }
    let edges = graph.edges().iter().map(|edge| spelling::declaration(graph, edge)).collect();
    KindView { index, name: graph.name(), states, edges }
}

fn machine_view((index, machine): (usize, &Machine)) -> MachineView<'_> {
    MachineView {
        index,
        serial: machine.serial,
        kind: machine.kind,
        name: machine.name.as_ref().map(|name| name.text.as_str()),
        gone: machine.is_gone,
        stack: machine.history.stack().states().to_vec(),
    }
}

fn log_view(Machine { serial, name, history, .. }: &Machine, after: u32) -> LogView<'_> {
    let entries = history.entries().iter().filter(|entry| entry.number > after);
    LogView {
        serial: *serial,
        entries: entries.map(entry_view).collect(),
        first_taken: history.first_taken(),
        has_fields: name.as_ref().is_some_and(|name| name.has_fields),
        fields: history.fields.as_deref(),
        timers: &history.timers,
    }
}

fn entry_view(entry: &Entry) -> EntryView<'_> {
    let &Entry { number, frame, at, taken, ref stack, hidden } = entry;
    let taken = taken.map(|it| ChangeView {
        step: it.step.to_string(),
        from: it.from,
        to: it.to,
        by: it.by,
        edge: it.edge,
        cause: it.cause,
    });
    EntryView { number, frame, at, stack, hidden, taken }
}
