//! What the recorder already knows of each name, so that a `watch!` with no news sends nothing.
//!
//! A hash table of atomics, since any thread may watch and none may wait. It is only a cache: an
//! evicted slot costs one more message.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU32, AtomicU64};

const SLOT_COUNT: usize = 1 << 16;
/// How many slots in a row a key may try.
const TRIES: usize = 32;
/// After this many frames without a `watch!`, another key may have the slot.
const STALE_FRAMES: u32 = 8;

/// The recorder lacks the machine's name.
const WANTS_NAME: u8 = 1;
/// A page wants the machine's fields and timers, at each `watch!`.
const WANTS_SAMPLES: u8 = 2;

/// All zeros, so it takes no room in the program's file.
static SLOTS: [Slot; SLOT_COUNT] = [const { Slot::new() }; SLOT_COUNT];
/// Nobody tells us of frames. One has passed when some name is watched for a second time.
static FRAME: AtomicU32 = AtomicU32::new(1);

#[repr(align(32))]
pub struct Slot {
    /// The key of the machine, or 0 if the slot was never used.
    owner: AtomicU64,
    /// Stands for the value that was last sent. See `watch::mark`.
    mark: AtomicU64,
    /// The frame of the last `watch!`.
    visit: AtomicU32,
    /// How many samples to leave out, after one that was dear.
    rest: AtomicU16,
    wants: AtomicU8,
    /// Several machines go by this name, so a second `watch!` is no sign of a new frame.
    is_shared: AtomicBool,
}

#[inline]
pub fn frame() -> u32 {
    FRAME.load(Relaxed)
}

/// Notes a `watch!`, if the recorder has heard all that there is to say. Answers whether it has.
///
/// It is not `inline`, so that a dev build has it optimized if the game's dependencies are.
pub fn visit_quietly(key: u64, mark: u64) -> bool {
    let Some(slot) = find(key) else { return false };
    let is_quiet = slot.has_sent(mark) && slot.wants.load(Relaxed) == 0;
    if is_quiet {
        slot.visit();
    }
    is_quiet
}

#[inline(always)]
pub fn find(key: u64) -> Option<&'static Slot> {
    #[cold]
    fn further_on(key: u64) -> Option<&'static Slot> {
        // A slot is never emptied, so no key lies beyond one that was never used.
        let mut used = candidates(key).take_while(|slot| slot.owner.load(Relaxed) != 0);
        used.find(|slot| slot.owner.load(Relaxed) == key)
    }

    let first = &SLOTS[key as usize % SLOT_COUNT];
    if first.owner.load(Relaxed) == key { Some(first) } else { further_on(key) }
}

fn candidates(key: u64) -> impl Iterator<Item = &'static Slot> {
    (0..TRIES).map(move |attempt| &SLOTS[(key as usize).wrapping_add(attempt) % SLOT_COUNT])
}

/// Gives a slot to a key that has none, unless all that it may try are in use.
#[cold]
pub fn admit(key: u64) -> Option<&'static Slot> {
    let frame = frame();
    let slot = candidates(key).find(|slot| {
        let old = slot.owner.load(Relaxed);
        (old == 0 || frame.saturating_sub(slot.last_visit()) > STALE_FRAMES)
            && slot.owner.compare_exchange(old, key, Relaxed, Relaxed).is_ok()
    })?;
    // Not a visit in this frame, and not yet stale.
    slot.visit.store(frame - 1, Relaxed);
    slot.wants.store(WANTS_NAME, Relaxed);
    slot.rest_for(0);
    slot.set_shared(false);
    Some(slot)
}

impl Slot {
    const fn new() -> Self {
        Self {
            owner: AtomicU64::new(0),
            mark: AtomicU64::new(0),
            visit: AtomicU32::new(0),
            rest: AtomicU16::new(0),
            wants: AtomicU8::new(0),
            is_shared: AtomicBool::new(false),
        }
    }

    /// Notes a `watch!`, and gives its frame.
    #[inline(always)]
    pub fn visit(&self) -> u32 {
        let mut frame = frame();
        if self.last_visit() == frame && !self.is_shared.load(Relaxed) {
            // If this fails, another thread has begun the frame.
            _ = FRAME.compare_exchange(frame, frame.saturating_add(1), Relaxed, Relaxed);
            frame = frame.saturating_add(1);
        }
        self.visit.store(frame, Relaxed);
        frame
    }

    #[inline(always)]
    pub fn last_visit(&self) -> u32 {
        self.visit.load(Relaxed)
    }

    #[inline(always)]
    pub fn has_sent(&self, mark: u64) -> bool {
        self.mark.load(Relaxed) == mark
    }

    #[inline]
    pub fn note_sent(&self, mark: u64) {
        self.mark.store(mark, Relaxed);
    }

    pub fn ask_for_name(&self) {
        self.wants.fetch_or(WANTS_NAME, Relaxed);
    }

    /// Whether the name was asked for. The caller then has to send it, or ask again.
    #[inline]
    pub fn take_request_for_name(&self) -> bool {
        let is_wanted = self.wants.load(Relaxed) & WANTS_NAME != 0;
        if is_wanted {
            self.wants.fetch_and(!WANTS_NAME, Relaxed);
        }
        is_wanted
    }

    pub fn set_sampled(&self, is_sampled: bool) {
        if is_sampled {
            self.wants.fetch_or(WANTS_SAMPLES, Relaxed);
        } else {
            self.wants.fetch_and(!WANTS_SAMPLES, Relaxed);
        }
    }

    #[inline]
    pub fn is_sampled(&self) -> bool {
        self.wants.load(Relaxed) & WANTS_SAMPLES != 0
    }

    pub fn rest_for(&self, samples: u16) {
        self.rest.store(samples, Relaxed);
    }

    /// Whether this sample should be left out.
    pub fn take_rest(&self) -> bool {
        self.rest.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
    }

    pub fn set_shared(&self, is_shared: bool) {
        self.is_shared.store(is_shared, Relaxed);
    }
}
