//! What the recorder already knows of each place, so that a `watch!` with no news sends nothing.
//!
//! A hash table of atomics, since any thread may watch and none may wait. It is only a cache: an
//! evicted slot costs one more message.

use std::hash::{Hash, Hasher};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use rustc_hash::FxHasher;

use super::Place;

/// A place's *home* is the first slot in which to look for it.
const HOMES: usize = 1 << 16;
/// How many slots a place may try.
const TRIES: usize = 32;
/// From one try to the next. An array of one-byte managers fills a long run of slots.
const STRIDE: usize = 25_033;
/// After this many frames without a visit, another place may have the slot.
const STALE_FRAMES: u32 = 8;

/// All zeros, so it takes no room in the program's file.
static SLOTS: [Slot; HOMES] = [const { Slot::new() }; HOMES];
/// Nobody tells us of frames. One has passed when some machine is watched for a second time.
static FRAME: AtomicU32 = AtomicU32::new(1);

#[repr(align(32))]
pub struct Slot {
    /// The [`fingerprint`] of a `watch!` that has no news, so that one comparison tells.
    quiet: AtomicU64,
    /// A hash of the place, or 0 if the slot was never used.
    owner: AtomicU64,
    /// The key of the name that was last sent.
    name: AtomicU64,
    /// The frame of the last `watch!`.
    visit: AtomicU32,
    /// The top state that was last sent. A load or a rollback changes it with no step.
    top: AtomicU16,
    /// How many more visits should send their fields.
    samples: AtomicU8,
    needs_name: AtomicBool,
}

/// What a sighting should say.
pub struct News {
    pub frame: u32,
    pub last_visit: u32,
    pub needs_name: bool,
    pub needs_fields: bool,
    pub has_arrived: bool,
}

#[inline]
pub fn frame() -> u32 {
    FRAME.load(Relaxed)
}

/// Notes a `watch!`, if the recorder has heard all that there is to say. Answers whether it has.
///
/// A dev build calls this, so that it is optimised if the game's dependencies are.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn visit_quietly(place: Place, name: u64, top: u16) -> bool {
    #[cold]
    fn away(address: usize, fingerprint: u64) -> bool {
        used_candidates(address).any(|slot| slot.visit_if(fingerprint))
    }

    let fingerprint = fingerprint(owner(place), name, top);
    SLOTS[home(place.address)].visit_if(fingerprint) || away(place.address, fingerprint)
}

#[inline(always)]
pub fn find(place: Place) -> Option<&'static Slot> {
    #[cold]
    fn away(address: usize, owner: u64) -> Option<&'static Slot> {
        used_candidates(address).find(|slot| slot.owner.load(Relaxed) == owner)
    }

    let (slot, owner) = (&SLOTS[home(place.address)], owner(place));
    if slot.owner.load(Relaxed) == owner { Some(slot) } else { away(place.address, owner) }
}

fn candidates(address: usize) -> impl Iterator<Item = &'static Slot> {
    (0..TRIES).map(move |attempt| &SLOTS[(home(address) + attempt * STRIDE) % HOMES])
}

/// A slot is never emptied, so no place lies beyond one that was never used.
fn used_candidates(address: usize) -> impl Iterator<Item = &'static Slot> {
    candidates(address).take_while(|slot| slot.owner.load(Relaxed) != 0)
}

/// Gives a slot to a place that has none, unless all that it may try are in use.
pub fn admit(place: Place) -> Option<&'static Slot> {
    let frame = frame();
    let slot = candidates(place.address).find(|slot| {
        let old = slot.owner.load(Relaxed);
        (old == 0 || frame.wrapping_sub(slot.last_visit()) > STALE_FRAMES)
            && slot.owner.compare_exchange(old, owner(place), Relaxed, Relaxed).is_ok()
    })?;
    slot.ask_for_name();
    slot.samples.store(0, Relaxed);
    // Not a visit in this frame or the last, and not yet stale.
    slot.visit.store(frame.wrapping_sub(2), Release);
    Some(slot)
}

impl Slot {
    const fn new() -> Self {
        Self {
            quiet: AtomicU64::new(0),
            owner: AtomicU64::new(0),
            name: AtomicU64::new(0),
            visit: AtomicU32::new(0),
            top: AtomicU16::new(0),
            samples: AtomicU8::new(0),
            needs_name: AtomicBool::new(false),
        }
    }

    #[inline(always)]
    fn visit_if(&self, fingerprint: u64) -> bool {
        let is_quiet = self.quiet.load(Relaxed) == fingerprint;
        if is_quiet {
            self.visit();
        }
        is_quiet
    }

    #[inline(always)]
    fn visit(&self) -> u32 {
        let mut frame = frame();
        if self.visit.load(Relaxed) == frame {
            // If this fails, another thread has begun the frame.
            _ = FRAME.compare_exchange(frame, frame.wrapping_add(1), Relaxed, Relaxed);
            frame = frame.wrapping_add(1);
        }
        self.visit.store(frame, Release);
        frame
    }

    /// Notes a `watch!` that will send a sighting.
    pub fn visit_with_news(&self, name: u64) -> News {
        let is_renamed = self.name.load(Relaxed) != name;
        if is_renamed {
            // First, or the recorder could take this for a visit by the old name.
            self.ask_for_name();
        }
        let (last_visit, frame) = (self.last_visit(), self.visit());
        News {
            frame,
            last_visit,
            needs_name: self.needs_name.load(Relaxed),
            needs_fields: self
                .samples
                .fetch_update(Relaxed, Relaxed, |it| it.checked_sub(1))
                .is_ok(),
            has_arrived: is_renamed || frame.wrapping_sub(last_visit) > 1,
        }
    }

    pub fn note_sighting(&self, news: &News, name: u64, top: u16) {
        self.name.store(name, Relaxed);
        self.top.store(top, Relaxed);
        self.needs_name.fetch_and(!news.needs_name, Release);
        self.quiet.store(fingerprint(self.owner.load(Relaxed), name, top), SeqCst);
        // The recorder may have asked in the meantime.
        if self.needs_name.load(SeqCst) || self.is_sampled() {
            self.quiet.store(0, SeqCst);
        }
    }

    /// Notes that a step was sent, so that its new top state is no news.
    #[inline(always)]
    pub fn note_step(&self, top: u16) {
        self.quiet.fetch_xor((self.top.load(Relaxed) ^ top).into(), Relaxed);
        self.top.store(top, Relaxed);
    }

    #[inline(always)]
    pub fn last_visit(&self) -> u32 {
        self.visit.load(Acquire)
    }

    /// The last visit, if it was by this name.
    pub fn last_visit_by(&self, name: u64) -> Option<u32> {
        let visit = self.last_visit();
        (!self.needs_name.load(Acquire) && self.name.load(Relaxed) == name).then_some(visit)
    }

    pub fn is_sampled(&self) -> bool {
        self.samples.load(SeqCst) > 0
    }

    /// Asks for fields and timers. A few visits cover the time until a page asks again.
    pub fn ask_for_sample(&self) {
        self.samples.store(6, SeqCst);
        self.quiet.store(0, SeqCst);
    }

    pub fn ask_for_name(&self) {
        self.needs_name.store(true, SeqCst);
        self.quiet.store(0, SeqCst);
    }
}

/// An array's managers differ in their low bits, and where those wrap, in the next. So they seldom
/// share a home, which under a hash that mixes well they would.
#[inline(always)]
fn home(address: usize) -> usize {
    (address ^ (address / HOMES)) % HOMES
}

#[inline(always)]
fn owner(place: Place) -> u64 {
    let mut hasher = FxHasher::default();
    place.id_type.hash(&mut hasher);
    hasher.finish() ^ place.address as u64
}

#[inline(always)]
fn fingerprint(owner: u64, name: u64, top: u16) -> u64 {
    owner ^ name ^ u64::from(top)
}
