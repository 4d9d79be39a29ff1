use core::time::Duration;

use crate::{StateId, Trail};

/// A type that a machine's `clock` can count in.
///
/// Floats, unsigned integers and [`Duration`] have this. Integers and durations saturate.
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
/// # impl SongHooks for Intro {}
/// # impl SongHooks for Verse {}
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

    /// How much of `whole` this is, for tools that show a timer's progress.
    fn fraction_of(self, _whole: Self) -> Option<f32> {
        None
    }

    /// `>=`, which through `PartialOrd` is slow in a debug build.
    #[doc(hidden)]
    #[inline(always)]
    fn has_reached(self, duration: Self) -> bool {
        self >= duration
    }
}

macro_rules! count_in {
    ($($ty:ty),+: $zero:expr, |$this:ident, $by:ident| $sum:expr, |$time:ident| $as_float:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl Time for $ty {
            const ZERO: Self = $zero;

            #[inline(always)]
            fn advance(&mut $this, $by: Self) {
                *$this = $sum;
            }

            #[inline(always)]
            fn has_reached(self, duration: Self) -> bool {
                self >= duration
            }

            fn fraction_of(self, whole: Self) -> Option<f32> {
                let [part, whole] = [self, whole].map(|$time| $as_float);
                (whole > 0.0).then(|| part / whole)
            }
        }
    )+};
}

count_in!(f32, f64: 0.0, |self, by| *self + by, |time| time as f32);
count_in!(u8, u16, u32, u64, u128, usize: 0, |self, by| self.saturating_add(by), |time| time as f32);
count_in!(Duration: Duration::ZERO, |self, by| self.saturating_add(by), |time| time.as_secs_f32());

/// Names a machine's type of time. Generated code goes through this one bound, since otherwise:
///
/// ```text
/// #[machine(update(dt: i32), clock = update.dt)]
/// error: a clock cannot count in `i32`
/// error: a clock cannot count in `i32`, and so on for each timer
/// ```
#[doc(hidden)]
pub trait Clock {
    type Time: Time;

    const ZERO: Self::Time = Self::Time::ZERO;

    #[inline(always)]
    fn advance(elapsed: &mut Self::Time, by: Self::Time) {
        elapsed.advance(by);
    }

    #[inline(always)]
    fn is_due(
        trail: &mut Trail,
        state: impl StateId,
        elapsed: Self::Time,
        duration: Self::Time,
    ) -> bool {
        trail.timer(state, elapsed, duration);
        elapsed.has_reached(duration)
    }
}

/// A state whose only field is the time that the macro gave it.
#[doc(hidden)]
pub trait Fresh {
    const FRESH: Self;
}
