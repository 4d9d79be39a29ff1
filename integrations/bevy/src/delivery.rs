//! One round of a report, for one type of machine.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::audience::{Audience, Shared};
use crate::ledger::SharedLedger;
use crate::letters::{Letter, News};
use crate::manager::{BevyManager, Id};
use crate::{arrival, census, departure};

/// Hears every letter, as a machine of screens needs.
#[derive(Resource)]
pub struct Follower<M: BevyManager> {
    /// Says whether it can hear anything now.
    pub before_batch: fn(&mut World) -> bool,
    pub hear: fn(&mut World, &Letter<Id<M>>),
    /// Is told whether the batch held anything.
    pub after_batch: fn(&mut World, bool),
}

impl<M: BevyManager> Clone for Follower<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: BevyManager> Copy for Follower<M> {}

/// Says whether there was anything to deliver.
pub fn deliver<M: BevyManager>(world: &mut World, is_first_round: bool) -> bool {
    find_listeners::<M>(world);
    let ledger = SharedLedger::<M>::of(world);
    let must_look = {
        let ledger = ledger.lock();
        // A `mem::swap` rings no bell.
        ledger.signals.answer() || (is_first_round && ledger.is_heard)
    };
    if must_look {
        collect::<M>(world, &ledger);
    }

    let follower = world.get_resource::<Follower<M>>().copied();
    if follower.is_some_and(|follower| !(follower.before_batch)(world)) {
        return false;
    }
    let has_letters = ledger.lock().letters.begin_batch();
    // Bevy hands a command's panic to the error handler, so an observer's loses only one letter.
    while has_letters && ledger.lock().letters.is_in_batch() {
        world.commands().queue(tell::<M>);
        world.flush();
    }
    if let Some(follower) = follower {
        (follower.after_batch)(world, has_letters);
    }
    has_letters
}

/// Has the machines record their steps from now on, if the first listener has come.
pub fn find_listeners<M: BevyManager>(world: &mut World) {
    let Shared(audience) = world.resource::<Shared<M>>();
    if !audience.may_have_grown(world) {
        return;
    }
    let is_heard = audience.count(world) || world.contains_resource::<Follower<M>>();
    let filters = audience.check_filters(world);
    let ledger = SharedLedger::<M>::of(world);
    if audience.wants_changes() {
        ledger.lock().signals.want_changes();
    }
    if is_heard && !std::mem::replace(&mut ledger.lock().is_heard, true) {
        census::take::<M>(world);
    }
    world.commands().queue(|_: &mut World| filters);
    world.flush();
}

fn collect<M: BevyManager>(world: &mut World, ledger: &SharedLedger<M>) {
    let is_gone =
        |(&entity, journal): (&Entity, _)| (Arc::strong_count(journal) == 1).then_some(entity);
    let gone: Vec<Entity> = ledger.lock().vacated.iter().filter_map(is_gone).collect();
    for entity in gone {
        world.commands().queue(move |world: &mut World| departure::see_off::<M>(world, entity));
    }
    world.flush();
    for entity in census::take::<M>(world) {
        world.commands().queue(move |world: &mut World| arrival::begin::<M>(world, entity));
    }
    world.flush();
}

fn tell<M: BevyManager>(world: &mut World) {
    let (ledger, audience) = (SharedLedger::<M>::of(world), Audience::<M>::of(world));
    let follower = world.get_resource::<Follower<M>>().copied();
    let is_wanted = |letter: &Letter<Id<M>>| match &letter.news {
        News::Entry(entry) => follower.is_some() || audience.wants(entry),
        News::Moved | News::Loading | News::Settled => true,
    };
    let next = || {
        let letters = &mut ledger.lock().letters;
        std::iter::from_fn(|| letters.next_in_batch()).find(is_wanted)
    };
    while let Some(letter) = next() {
        if let Some(follower) = follower {
            (follower.hear)(world, &letter);
        }
        match letter.news {
            News::Entry(entry) => audience.tell(world, letter.entity, entry),
            News::Moved => audience.update_filters(world, letter.entity),
            News::Loading | News::Settled => {}
        }
    }
}
