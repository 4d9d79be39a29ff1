//! Which machines there are, and which of them a `watch!` has seen.

use std::any::TypeId;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use statemachine::Graph;

use super::history::History;
use crate::drawing::LazyDrawing;
use crate::feed::roster::{self, Slot};
use crate::feed::{Name, Place};

pub const MAX_MACHINES: usize = 16_384;
/// The entries of all histories together.
const MAX_ENTRIES: usize = 100_000;
const MAX_ENTRIES_EACH: usize = 2_000;
/// So many of the machines that have gone stay on the page.
const KEPT_GONE: usize = 200;

#[derive(Default)]
pub struct Register {
    pub kinds: Vec<Kind>,
    pub machines: Vec<Machine>,
    /// Rises with each change, so that a page can ask for what it lacks.
    pub revision: u64,
    by_type: FxHashMap<TypeId, usize>,
    by_place: FxHashMap<Place, usize>,
    by_name: FxHashMap<(TypeId, u64), Namesakes>,
    /// The machines that have gone, earliest first.
    gone: VecDeque<usize>,
}

/// A type of machine.
pub struct Kind {
    pub graph: &'static Graph,
    pub drawing: Arc<LazyDrawing>,
    pub revision: u64,
    machines: usize,
    /// How many entries each of them keeps.
    quota: usize,
    /// Until a machine of this type is watched, one stands for all of them.
    stand_in: Option<usize>,
}

pub struct Machine {
    /// Unlike its index, this is never given to another.
    pub serial: u64,
    pub revision: u64,
    pub kind: usize,
    /// `None` for a stand-in.
    pub name: Option<Box<Name>>,
    pub place: Place,
    pub is_gone: bool,
    pub history: History,
}

/// What goes by one name.
#[derive(Clone, Copy)]
enum Namesakes {
    One(usize),
    /// Several machines at once. Only their places tell them apart.
    Many,
}

impl Register {
    pub fn is_full(&self) -> bool {
        self.machines.len() == MAX_MACHINES && self.gone.is_empty()
    }

    /// The machine that was last seen at `place`, unless it has been seen elsewhere since.
    pub fn resident(&self, place: Place) -> Option<usize> {
        self.by_place.get(&place).copied()
    }

    /// The machine that shows the steps at `place`, if none of its type is watched.
    pub fn stand_in(&mut self, place: Place, graph: &'static Graph) -> Option<usize> {
        if let Some(&kind) = self.by_type.get(&place.id_type) {
            return self.kinds[kind].stand_in;
        }
        let (kind, index) = (self.kind(place, graph), self.vacancy()?);
        self.install(index, kind, None, place);
        self.kinds[kind].stand_in = Some(index);
        Some(index)
    }

    /// Which machine was seen at `place`. It may be a new one, if there is room.
    pub fn identify(&mut self, place: Place, name: Option<Box<Name>>) -> Option<usize> {
        let resident = self.resident(place);
        let Some(name) = name else {
            if resident.is_none() && !self.is_full() {
                ask_for_name(place);
            }
            return resident;
        };
        let has_name =
            |it: usize| self.machines[it].name.as_ref().is_some_and(|it| it.key == name.key);
        if resident.is_some_and(has_name) {
            return resident;
        }
        let key = (place.id_type, name.key);
        let namesakes = self.by_name.get(&key).copied();
        if let Some(Namesakes::One(moved)) = namesakes
            && name.has_arrived
        {
            return Some(moved);
        }

        self.by_place.remove(&place);
        let kind = self.kind(place, name.graph);
        let index = self.kinds[kind].stand_in.take().or_else(|| self.vacancy())?;
        self.install(index, kind, Some(name), place);
        self.by_name.insert(key, namesakes.map_or(Namesakes::One(index), |_| Namesakes::Many));
        Some(index)
    }

    pub fn note_seen(&mut self, index: usize, place: Place) {
        self.machines[index].is_gone = false;
        let old = mem::replace(&mut self.machines[index].place, place);
        if old != place {
            self.vacate(old, index);
        }
        self.by_place.insert(place, index);
    }

    pub fn change_history(&mut self, index: usize, change: impl FnOnce(&mut History)) {
        let revision = self.next_revision();
        let machine = &mut self.machines[index];
        change(&mut machine.history);
        machine.history.keep(self.kinds[machine.kind].quota);
        machine.revision = revision;
    }

    /// Cuts each history to its share, which shrinks as its crowd grows.
    pub fn trim(&mut self) {
        for machine in &mut self.machines {
            machine.history.keep(self.kinds[machine.kind].quota);
        }
    }

    /// Marks as gone the machines that have not been watched since `frame`, and no others.
    pub fn mark_gone(&mut self, frame: u32) {
        let revision = self.next_revision();
        for (index, machine) in self.machines.iter_mut().enumerate() {
            let visit = roster::find(machine.place).map(Slot::last_visit);
            let is_watched = self.by_place.get(&machine.place) == Some(&index)
                && visit.is_some_and(|visit| visit.wrapping_sub(frame).cast_signed() >= 0);
            let is_gone = machine.name.is_some() && !is_watched;
            if is_gone != machine.is_gone {
                (machine.is_gone, machine.revision) = (is_gone, revision);
                self.gone.extend(is_gone.then_some(index));
            }
        }
        self.gone.retain(|&index| self.machines[index].is_gone);
    }

    fn next_revision(&mut self) -> u64 {
        self.revision += 1;
        self.revision
    }

    fn kind(&mut self, place: Place, graph: &'static Graph) -> usize {
        let revision = self.next_revision();
        *self.by_type.entry(place.id_type).or_insert_with(|| {
            let drawing = Arc::new(LazyDrawing::new(graph));
            let kind = Kind { graph, drawing, revision, machines: 0, quota: 1, stand_in: None };
            self.kinds.push(kind);
            self.kinds.len() - 1
        })
    }

    /// An index for a new machine: that of one long gone, or the next.
    fn vacancy(&mut self) -> Option<usize> {
        let spared = if self.machines.len() == MAX_MACHINES { 0 } else { KEPT_GONE };
        while self.gone.len() > spared {
            let index = self.gone.pop_front()?;
            if self.machines[index].is_gone {
                return Some(index);
            }
        }
        Some(self.machines.len()).filter(|&index| index < MAX_MACHINES)
    }

    fn install(&mut self, index: usize, kind: usize, name: Option<Box<Name>>, place: Place) {
        let (serial, history) = (self.next_revision(), History::new(self.kinds[kind].graph));
        let new = Machine { serial, revision: serial, kind, name, place, is_gone: false, history };
        self.kinds[kind].machines += 1;
        if index == self.machines.len() {
            self.machines.push(new);
        } else {
            let old = mem::replace(&mut self.machines[index], new);
            self.kinds[old.kind].machines -= 1;
            self.vacate(old.place, index);
            if let Some(name) = old.name {
                self.by_name.remove(&(old.place.id_type, name.key));
            }
        }
        self.share_out_entries();
    }

    /// Notes that a machine has left `place`. If something there still goes by its name, that is
    /// a namesake, and has to say so.
    fn vacate(&mut self, place: Place, index: usize) {
        if self.resident(place) == Some(index) {
            self.by_place.remove(&place);
            ask_for_name(place);
        }
    }

    /// Each type has an equal share, so that a crowd does not push out the hero's history. What a
    /// rare type cannot use goes to the commoner ones.
    fn share_out_entries(&mut self) {
        let mut kinds: Vec<_> = self.kinds.iter_mut().filter(|kind| kind.machines > 0).collect();
        kinds.sort_by_key(|kind| Reverse(kind.machines));
        let mut left = MAX_ENTRIES;
        while let Some(kind) = kinds.pop() {
            kind.quota = (left / (kinds.len() + 1) / kind.machines).clamp(1, MAX_ENTRIES_EACH);
            left = left.saturating_sub(kind.quota * kind.machines);
        }
    }
}

fn ask_for_name(place: Place) {
    if let Some(slot) = roster::find(place) {
        slot.ask_for_name();
    }
}
