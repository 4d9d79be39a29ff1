//! Which machines there are, and how much each may remember.

use std::any::TypeId;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use statemachine::Graph;

use super::machine::Machine;
use crate::drawing::LazyDrawing;
use crate::feed::{Name, Type, roster};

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
    next_serial: u64,
    by_type: FxHashMap<TypeId, usize>,
    by_key: FxHashMap<u64, usize>,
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

impl Register {
    pub fn is_full(&self) -> bool {
        self.machines.len() == MAX_MACHINES && self.gone.is_empty()
    }

    /// The machine that shows the steps of this type, if none of the type is watched.
    pub fn stand_in(&mut self, of: Type) -> Option<usize> {
        if let Some(&kind) = self.by_type.get(&of.id) {
            return self.kinds[kind].stand_in;
        }
        let (kind, index) = (self.kind(of), self.vacancy()?);
        self.install(index, kind, None);
        self.kinds[kind].stand_in = Some(index);
        Some(index)
    }

    /// The machine that has `key`. It may be a new one, if there is room.
    pub fn identify(&mut self, key: u64, name: Option<Box<Name>>) -> Option<usize> {
        if let Some(&index) = self.by_key.get(&key) {
            return Some(index);
        }
        let Some(name) = name else {
            roster::find(key).filter(|_| !self.is_full()).inspect(|slot| slot.ask_for_name());
            return None;
        };
        let kind = self.kind(name.of);
        let index = self.kinds[kind].stand_in.take().or_else(|| self.vacancy())?;
        self.install(index, kind, Some((key, name)));
        self.by_key.insert(key, index);
        Some(index)
    }

    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut Machine)) {
        let machine = &mut self.machines[index];
        let log = |it: &Machine| (it.history.last_number(), it.unconfirmed.len());
        let (old_log, was_gone, were_many) =
            (log(machine), machine.is_gone, machine.namesakes.are_many());
        change(machine);
        let has_new_log = log(machine) != old_log || machine.namesakes.are_many() != were_many;
        if has_new_log || machine.is_gone != was_gone {
            self.revision += 1;
            machine.revision = self.revision;
        }
        if has_new_log {
            machine.log_revision = self.revision;
        }
        if machine.is_gone && !was_gone {
            self.gone.push_back(index);
        }
        let quota = self.kinds[machine.kind].quota;
        if machine.history.exceeds(quota) {
            Arc::make_mut(&mut machine.history).keep(quota);
        }
    }

    /// This also cuts each history to its share, which shrinks as its crowd grows.
    pub fn change_all(&mut self, mut change: impl FnMut(&mut Machine)) {
        self.gone.retain(|&index| self.machines[index].is_gone);
        (0..self.machines.len()).for_each(|index| self.change(index, &mut change));
    }

    fn kind(&mut self, Type { id, graph }: Type) -> usize {
        *self.by_type.entry(id).or_insert_with(|| {
            self.revision += 1;
            let (drawing, revision) = (Arc::new(LazyDrawing::new(graph)), self.revision);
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

    fn install(&mut self, index: usize, kind: usize, name: Option<(u64, Box<Name>)>) {
        let new = Machine::new(self.next_serial, kind, self.kinds[kind].graph, name);
        self.next_serial += 1;
        self.kinds[kind].machines += 1;
        if index == self.machines.len() {
            self.machines.push(new);
        } else {
            let old = mem::replace(&mut self.machines[index], new);
            self.kinds[old.kind].machines -= 1;
            if let Some((key, _)) = old.name {
                self.by_key.remove(&key);
            }
        }
        self.share_out_entries();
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
