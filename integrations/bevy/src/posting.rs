//! The driver that writes each hook of a step in the machine's journal before it runs.

use std::mem;
use std::sync::Arc;

use statemachine::__private::{Driver, Moment, Reply, Slots};
use statemachine::{Change, Machine, Step};

use crate::journal::{Entry, Journal};
use crate::link::{Begun, Link, Recording};

type MaybeJournal<Id, S> = Option<Arc<Journal<Id, S>>>;

pub struct Posting<'a, Id, S, D> {
    link: &'a mut Link,
    journal: &'a MaybeJournal<Id, S>,
    hooks: D,
}

impl Link {
    /// Runs the same hooks as `hooks`, and posts each.
    #[inline(always)]
    pub fn around<'a, Id, S, D>(
        &'a mut self,
        journal: &'a MaybeJournal<Id, S>,
        hooks: D,
    ) -> Posting<'a, Id, S, D> {
        Posting { link: self, journal, hooks }
    }

    #[inline(never)]
    fn record<Id, S>(&mut self, journal: &MaybeJournal<Id, S>, entry: Entry<Id>) {
        let Some(journal) = journal else { return };
        if mem::replace(&mut self.recording, Recording::HasNews) == Recording::Quiet {
            self.begun = Begun::Yes;
            journal.ring();
        }
        let entries = &mut journal.pages().entries;
        entries.push(entry);
        if entries.len() > journal.capacity() {
            *entries = Vec::new();
            self.recording = Recording::Overflowed;
        }
    }

    #[inline(never)]
    fn record_step<Id, S>(&mut self, journal: &MaybeJournal<Id, S>, change: Change<Id>) {
        let is_wanted = journal.as_ref().is_some_and(|journal| journal.wants_changes());
        self.record(journal, Entry::Step(is_wanted.then(|| Box::new(change))));
    }

    /// Notes the end of a `start` or `reenter`. Listeners are told of a machine's states when it
    /// comes to their entity, so what a later `reenter` has recorded would tell them twice.
    fn begin<Id, S>(&mut self, journal: &MaybeJournal<Id, S>) {
        self.begun = Begun::Yes;
        if let Some(journal) = journal {
            let entries = &mut journal.pages().entries;
            let is_own =
                |entry: &mut _| matches!(entry, Entry::State(Moment::Enter | Moment::Pause, _));
            while entries.pop_if(is_own).is_some() {}
        }
    }
}

impl<M: Machine, E, S, D: Driver<M, E>> Driver<M, E> for Posting<'_, M::Id, S, D> {
    #[inline(always)]
    fn lifecycle(&mut self, moment: Moment, state: &mut M, parents: &mut Slots<M>) {
        if self.link.is_heard() {
            self.link.record(self.journal, Entry::State(moment, state.id()));
        }
        self.hooks.lifecycle(moment, state, parents);
    }

    #[inline(always)]
    fn receive(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        value: M::Payload,
        reply: &mut Reply<M>,
    ) -> Result<bool, E> {
        self.hooks.receive(state, parents, value, reply)
    }

    #[inline(always)]
    fn history(
        &mut self,
        state: &mut M,
        parents: &mut Slots<M>,
        entered: Option<M::Id>,
    ) -> Option<M::Id> {
        self.hooks.history(state, parents, entered)
    }

    #[inline(always)]
    fn changed(&mut self, change: Change<M::Id>) {
        if change.step == Step::Start {
            self.link.begin(self.journal);
        } else if self.link.is_heard() {
            self.link.record_step(self.journal, change);
        }
        self.hooks.changed(change);
    }
}
