//! One machine's history at one moment, as the page reads it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Millis;
use super::folds::Fold;
use super::history::{Entry, Happening, History, Reading};
use super::machine::Machine;
use super::steps::Heard;

/// Cheap to make, since it shares the history until that next changes.
pub struct Log {
    serial: u64,
    revision: u64,
    watched: u32,
    history: Arc<History>,
    unconfirmed: Vec<Heard>,
    reading: Option<Arc<Reading>>,
    /// The page has the entries up to this one.
    after: u32,
}

impl Log {
    /// The log of `machine`, when all up to `frame` has been received.
    pub fn of(machine: &Machine, after: u32, frame: u32) -> Self {
        Self {
            serial: machine.serial,
            revision: machine.log_revision,
            watched: machine.watched().min(frame),
            history: machine.history.clone(),
            unconfirmed: machine.unconfirmed.clone(),
            reading: machine.reading(),
            after,
        }
    }
}

impl Serialize for Log {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all = Cow::Borrowed(&*self.history);
        for heard in &self.unconfirmed {
            all.to_mut().add_step(heard, heard.frame(u32::MAX), true);
        }
        let entries = all.entries.iter().filter(|entry| entry.number > self.after);
        let view = LogView {
            serial: self.serial,
            revision: self.revision,
            watched: self.watched,
            entries: entries.map(|entry| EntryView::of(entry, all.reading(entry.number))).collect(),
            confirmed: self.history.last_number(),
            kept: kept(&self.history),
            folds: &self.history.folds.all,
            first_taken: &all.first_taken,
            reading: self.reading.as_deref(),
        };
        view.serialize(serializer)
    }
}

fn kept(history: &History) -> Vec<[u32; 2]> {
    let mut runs: Vec<[u32; 2]> = Vec::new();
    for entry in &history.entries {
        match runs.last_mut() {
            Some([_, last]) if *last + 1 == entry.number => *last = entry.number,
            _ => runs.push([entry.number; 2]),
        }
    }
    runs
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LogView<'a> {
    serial: u64,
    revision: u64,
    watched: u32,
    entries: Vec<EntryView<'a>>,
    /// The number of the last entry that a `watch!` has confirmed.
    confirmed: u32,
    /// The first and last numbers of each run of entries that is still kept.
    kept: Vec<[u32; 2]>,
    folds: &'a VecDeque<Fold>,
    first_taken: &'a [u32],
    reading: Option<&'a Reading>,
}

#[derive(Serialize)]
struct EntryView<'a> {
    number: u32,
    frame: u32,
    at: Millis,
    #[serde(flatten)]
    event: EventView,
    /// Each state, since when it has been there, and whether it was entered then.
    stack: Option<Vec<(u16, Millis, bool)>>,
    hidden: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a Reading>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum EventView {
    Step {
        id: u64,
        step: String,
        from: Option<u16>,
        to: Option<u16>,
        by: Option<u16>,
        edge: Option<usize>,
        cause: &'static str,
        triggered: bool,
    },
    Seen,
    Back {
        to_id: u64,
        to_frame: u32,
    },
    Replaced,
    Lost,
}

impl<'a> EntryView<'a> {
    fn of(
        &Entry { number, frame, at, event, ref stack }: &Entry,
        reading: Option<&'a Reading>,
    ) -> Self {
        let event = match event {
            Happening::Step { step, change } => EventView::Step {
                id: step,
                step: change.step.to_string(),
                from: change.from,
                to: change.to,
                by: change.by,
                edge: change.edge,
                cause: change.cause,
                triggered: change.triggered,
            },
            Happening::FirstSeen => EventView::Seen,
            Happening::Back { step, frame } => EventView::Back { to_id: step, to_frame: frame },
            Happening::Replaced => EventView::Replaced,
            Happening::Lost => EventView::Lost,
        };
        let hidden = stack.as_ref().map_or(0, |stack| stack.hidden);
        let stack = stack.as_ref().map(|stack| {
            stack.states.iter().map(|aged| (aged.state, aged.since, aged.was_entered)).collect()
        });
        Self { number, frame, at, event, stack, hidden, reading }
    }
}
