//! Turns journals into letters, and notices which machine sits on which entity.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::prelude::*;
use statemachine::__private::started;

use crate::difference::Replay;
use crate::journal::{Entry, Home, Journal, Signals};
use crate::letters::{Letters, News};
use crate::link::{Begun, Origin, Recording};
use crate::manager::{BevyManager, Id, TrackedOf};
use crate::seat::{JournalOf, Seat};

/// Shared, so that it can be used beside the world. It is never locked while the user's code runs.
#[derive(Resource)]
pub struct SharedLedger<M: BevyManager>(Arc<Mutex<Ledger<M>>>);

impl<M: BevyManager> SharedLedger<M> {
    pub fn new(reenters_on_load: bool) -> Self {
        Self(Arc::new(Mutex::new(Ledger {
            letters: Letters::new(),
            signals: Arc::default(),
            is_heard: false,
            reenters_on_load,
            vacated: BTreeMap::new(),
        })))
    }

    pub fn of(world: &World) -> Self {
        Self(Arc::clone(&world.resource::<Self>().0))
    }

    pub fn lock(&self) -> MutexGuard<'_, Ledger<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Ledger<M: BevyManager> {
    pub letters: Letters<Id<M>>,
    pub signals: Arc<Signals>,
    /// Whether anything listens, so that machines record their steps.
    pub is_heard: bool,
    pub reenters_on_load: bool,
    /// The journals of machines that were taken off their entities. Each may yet be put back.
    pub vacated: BTreeMap<Entity, JournalOf<M>>,
}

impl<M: BevyManager> Ledger<M> {
    /// The state of a machine that has nothing to tell.
    pub fn at_rest(&self) -> Recording {
        if self.is_heard { Recording::Quiet } else { Recording::Off }
    }

    /// Posts all that has happened on `entity`.
    pub fn collect(&mut self, entity: Entity, machine: &mut TrackedOf<M>, seat: &mut Seat<M>) {
        if machine.__link.origin == Origin::StandIn {
            return;
        }
        if seat.journal.is_none()
            && let Some(journal) = self.vacated.remove(&entity)
        {
            journal.pages().keep = None;
            seat.journal = Some(journal);
            self.letters.post(entity, News::Moved);
        }
        if !seat.holds(machine) {
            self.change_seats(entity, machine, seat);
        }
        let Some(journal) = &seat.journal else { return };

        let pages = &mut *journal.pages();
        self.replay(entity, &mut pages.known, &mut pages.entries);
        // They differ after a panic or an overflow, or if nothing was recorded.
        if !machine.ids().eq(pages.known.iter().copied()) {
            let known = mem::replace(&mut pages.known, machine.ids().collect());
            if machine.__link.recording != Recording::Off {
                self.letters.post_difference(entity, &known, &pages.known);
                self.letters.post(entity, News::Settled);
            }
        }
        machine.__link.recording = self.at_rest();
    }

    /// Tells that the old machine has gone and, unless it must begin first, that this one has come.
    fn change_seats(&mut self, entity: Entity, machine: &mut TrackedOf<M>, seat: &mut Seat<M>) {
        if let Some(left) = machine.leave_home() {
            self.close_if_gone(left);
        }
        let origin = machine.__link.origin;
        let is_load = matches!(origin, Origin::Loaded | Origin::Patched);
        if self.reenters_on_load && is_load && machine.__link.begun == Begun::InOriginal {
            machine.await_beginning();
        }

        let old = seat.journal.take().map(|journal| self.last_stack(entity, &journal));
        let old = old.unwrap_or_default();
        if (is_load || origin == Origin::Cloned) && !old.is_empty() {
            self.letters.post(entity, News::Loading);
        }
        if machine.must_begin() {
            self.letters.post_difference(entity, &old, &[]);
            return self.signals.ring();
        }

        let (known, entries) = match machine.__journal.take() {
            Some(own) if machine.__link.recording != Recording::Off => {
                let pages = &mut *own.pages();
                (mem::take(&mut pages.known), mem::take(&mut pages.entries))
            }
            _ => (machine.ids().collect(), Vec::new()),
        };
        if matches!(origin, Origin::Cloned | Origin::Patched) && !old.is_empty() {
            self.letters.post_difference(entity, &old, &known);
            self.letters.post(entity, News::Settled);
        } else {
            self.letters.post_difference(entity, &old, &[]);
            self.letters.post_difference(entity, &[], &known);
            if let Some(&top) = known.last() {
                self.letters.post(entity, News::Entry(Entry::Step(Some(Box::new(started(top))))));
            }
        }

        let home = Home { entity, signals: Arc::clone(&self.signals) };
        let journal = Journal::new(Some(home), known, entries);
        *seat = Seat { journal: Some(Arc::clone(&journal)), has_complained: false };
        machine.__journal = Some(journal);
        (machine.__link.origin, machine.__link.begun) = (Origin::Built, Begun::Yes);
    }

    /// Exits the states of a machine that was taken off `entity`, once it cannot come back.
    pub fn close_if_gone(&mut self, entity: Entity) {
        if self.vacated.get(&entity).is_some_and(|journal| Arc::strong_count(journal) == 1)
            && let Some(journal) = self.vacated.remove(&entity)
        {
            let old = self.last_stack(entity, &journal);
            self.letters.post_difference(entity, &old, &[]);
        }
    }

    /// Posts the last steps of a machine that has left `entity`, and gives where they led.
    fn last_stack(&mut self, entity: Entity, journal: &JournalOf<M>) -> Vec<Id<M>> {
        let pages = &mut *journal.pages();
        self.replay(entity, &mut pages.known, &mut pages.entries);
        pages.known.clone()
    }

    fn replay(&mut self, entity: Entity, known: &mut Vec<Id<M>>, entries: &mut Vec<Entry<Id<M>>>) {
        let mut replay = Replay::default();
        for entry in entries.drain(..) {
            match entry {
                Entry::State(moment, state) => replay.follow(known, moment, state),
                Entry::Step(_) => replay.end_step(),
            }
            self.letters.post(entity, News::Entry(entry));
        }
    }
}

/// [`Ledger::collect`], if the entity has a machine.
pub fn collect<M: BevyManager>(world: &mut World, entity: Entity) {
    let ledger = SharedLedger::<M>::of(world);
    if let Ok(mut holder) = world.get_entity_mut(entity)
        && let Ok((mut manager, mut seat)) = holder.get_components_mut::<(&mut M, &mut Seat<M>)>()
    {
        ledger.lock().collect(entity, manager.bypass_change_detection().tracked(), &mut seat);
    }
}
