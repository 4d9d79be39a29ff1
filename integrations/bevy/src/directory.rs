//! Where each linked machine of one enum reports to, in whichever world.
//!
//! A machine holds only its number here. An entity and a pointer would be four times that, and a
//! crowd's time goes with its size.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockWriteGuard};

use bevy_ecs::entity::Entity;
use slab::Slab;
use statemachine::StateId;

use crate::outbox::Outbox;

/// In a machine of over 15 states, some topics share one.
const BUCKETS: usize = 64;

/// The id of a `#[machine(bevy)]`. The macro implements this, since a static cannot be generic.
#[doc(hidden)]
pub trait Listed: StateId + Send + Sync {
    fn directory() -> &'static Directory<Self>;
}

pub struct Address<Id: Listed> {
    pub entity: Entity,
    pub outbox: Arc<Outbox<Id>>,
}

#[doc(hidden)]
pub struct Directory<Id: Listed> {
    /// How many topics the outboxes want, in all and by bucket. These spare a step the lock.
    /// Like an outbox's flags, they need no ordering of their own.
    wanted: AtomicUsize,
    wanted_in: [AtomicUsize; BUCKETS],
    addresses: RwLock<Slab<Address<Id>>>,
}

impl<Id: Listed> Directory<Id> {
    pub const fn empty() -> Self {
        Self {
            wanted: AtomicUsize::new(0),
            wanted_in: [const { AtomicUsize::new(0) }; BUCKETS],
            addresses: RwLock::new(Slab::new()),
        }
    }

    /// Notes that one more outbox wants the topic of this index.
    pub(crate) fn subscribe(&self, topic: usize) {
        self.wanted.fetch_add(1, Relaxed);
        self.bucket(topic).fetch_add(1, Relaxed);
    }

    pub(crate) fn unsubscribe(&self, topic: usize) {
        self.wanted.fetch_sub(1, Relaxed);
        self.bucket(topic).fetch_sub(1, Relaxed);
    }

    #[inline(always)]
    pub(crate) fn wants_anything(&self) -> bool {
        self.wanted.load(Relaxed) != 0
    }

    #[inline(always)]
    pub(crate) fn may_want(&self, topic: usize) -> bool {
        self.bucket(topic).load(Relaxed) != 0
    }

    pub(crate) fn add(&self, address: Address<Id>) -> usize {
        self.addresses_mut().insert(address)
    }

    pub(crate) fn remove(&self, number: usize) -> Address<Id> {
        self.addresses_mut().remove(number)
    }

    pub(crate) fn read<T>(&self, number: usize, read: impl FnOnce(&Address<Id>) -> T) -> T {
        read(&self.addresses.read().unwrap_or_else(PoisonError::into_inner)[number])
    }

    fn addresses_mut(&self) -> RwLockWriteGuard<'_, Slab<Address<Id>>> {
        self.addresses.write().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    fn bucket(&self, topic: usize) -> &AtomicUsize {
        &self.wanted_in[topic % BUCKETS]
    }
}
