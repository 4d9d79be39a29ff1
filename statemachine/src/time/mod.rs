//! What a clock can count in.

mod clock;
mod duration;
mod float;

pub use clock::{Clock, Elapsed, Fresh};

/// A type that a machine's `clock` can count in.
///
/// Floats, unsigned integers and [`Duration`](core::time::Duration) have this, and all of them
/// saturate. To a float timer, a time that is negative or NaN is no time.
///
/// ```
/// use statemachine::{Time, machine};
///
/// #[derive(Clone, Copy, PartialEq, PartialOrd)]
/// struct Beats(u8);
///
/// impl Time for Beats {
///     const ZERO: Self = Self(0);
///
///     fn advance(&mut self, by: Self) {
///         self.0 = self.0.saturating_add(by.0);
///     }
/// }
///
/// #[machine(update(beats: Beats), clock = update.beats)]
/// enum Song {
///     #[state(initial, after(Beats(4), goto(Verse)))]
///     Intro,
///     Verse,
/// }
///
/// let mut song = SongMachine::start(Intro);
/// song.update(Beats(4));
/// assert_eq!(song.id(), Some(SongId::Verse));
/// ```
#[diagnostic::on_unimplemented(
    message = "a clock cannot count in `{Self}`",
    label = "this parameter is the time that has passed",
    note = "use a float, an unsigned integer or a `Duration`, or implement `statemachine::Time`"
)]
pub trait Time: Copy + PartialOrd {
    /// No time at all, which is where a timer starts.
    const ZERO: Self;

    /// Adds `by`.
    fn advance(&mut self, by: Self);

    /// How far this has run past `duration`, which it has reached.
    ///
    /// That is the spare time that an `after` hands to the next timer. By default there is none.
    fn past(self, _duration: Self) -> Option<Self> {
        None
    }

    /// How much of `whole` this is, for tools that show a timer's progress.
    fn fraction_of(self, _whole: Self) -> Option<f32> {
        None
    }

    /// What a timer that has just been given `dt` leaves of it, or `None` if it is not yet due. One
    /// that was due before leaves nothing.
    #[doc(hidden)]
    #[inline(always)]
    fn spare_if_due(self, duration: Self, dt: Self) -> Option<Self> {
        let spare = if self >= duration { self.past(duration) } else { return None };
        Some(spare.filter(|&spare| spare < dt).unwrap_or(Self::ZERO))
    }

    /// The nearest duration that every format can save.
    #[doc(hidden)]
    #[inline]
    fn storable(self) -> Self {
        self
    }
}

macro_rules! count_exactly {
    ($($ty:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl Time for $ty {
            const ZERO: Self = 0;

            #[inline(always)]
            fn advance(&mut self, by: Self) {
                *self = self.saturating_add(by);
            }

            #[inline]
            fn past(self, duration: Self) -> Option<Self> {
                self.checked_sub(duration)
            }

            fn fraction_of(self, whole: Self) -> Option<f32> {
                (whole > 0).then(|| self as f32 / whole as f32)
            }
        }
    )+};
}

count_exactly!(u8, u16, u32, u64, u128, usize);
