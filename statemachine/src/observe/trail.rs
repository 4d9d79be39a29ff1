//! What a manager carries for tools, so that they know it however it is moved or cloned.

use core::mem;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use super::{index, is_on};
use crate::{Manager, StateId, Time};

/// The latest step of a manager, and the latest checks of its timers.
///
/// With the feature `observe` each manager has one, which is written while some
/// [`Listener`](super::Listener) listens. It is moved and cloned with the manager. Equality, hashes,
/// `Debug` and saves do not see it, so a loaded manager has an empty one.
#[derive(Clone, Copy, Debug)]
pub struct Trail {
    latest_step: u64,
    /// The latest check first.
    timers: [TimerCheck; 4],
}

/// The last check of a state's `after`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimerCheck {
    /// The state's index in its graph.
    pub state: u16,
    /// The part of the duration that had passed.
    pub progress: f32,
    /// How many steps the manager has taken since. Any of them may have left the state.
    pub steps_since: u16,
}

impl TimerCheck {
    /// What any check becomes when it is too old to count.
    const NONE: Self = Self { state: u16::MAX, progress: 0.0, steps_since: u16::MAX };
}

impl Trail {
    #[doc(hidden)]
    pub const NEW: Self = Self { latest_step: 0, timers: [TimerCheck::NONE; 4] };

    /// The trail of `manager`.
    #[must_use]
    #[inline(always)]
    pub fn of(manager: &impl Manager) -> &Self {
        manager.__trail()
    }

    /// The [number](super::Report::number) of the latest step that was reported, or 0.
    #[must_use]
    #[inline(always)]
    pub fn latest_step(&self) -> u64 {
        self.latest_step
    }

    /// The last checks of the four states whose timers were checked most recently, if the clock's
    /// type has a [`fraction_of`](Time::fraction_of).
    pub fn timers(&self) -> impl Iterator<Item = TimerCheck> + use<> {
        self.timers.into_iter().filter(|check| check.steps_since != TimerCheck::NONE.steps_since)
    }

    /// Gives a new step its number.
    #[inline]
    pub(super) fn advance(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        self.latest_step = NEXT.fetch_add(1, Relaxed);
        for check in &mut self.timers {
            check.steps_since = check.steps_since.saturating_add(1);
        }
    }

    /// Hears of each check of an `after`.
    #[inline(always)]
    pub(crate) fn timer<Id: StateId, T: Time>(&mut self, state: Id, elapsed: T, duration: T) {
        if is_on() {
            self.note_check(index(state), elapsed, duration);
        }
    }

    #[cold]
    fn note_check<T: Time>(&mut self, state: u16, elapsed: T, duration: T) {
        // Each check before this state's last moves back by one place.
        let mut moved = match elapsed.fraction_of(duration) {
            Some(progress) => TimerCheck { state, progress, steps_since: 0 },
            None => TimerCheck { state, ..TimerCheck::NONE },
        };
        for check in &mut self.timers {
            moved = mem::replace(check, moved);
            if moved.state == state {
                break;
            }
        }
    }
}
