//! Timers that count in floats, whose sums miss a whole number of frames by a little.

use super::{Elapsed, Time};

// The comparisons are written out, so that each lets NaN go the way that it should.
macro_rules! count_in {
    ($($float:ident)+) => {$(
        #[diagnostic::do_not_recommend]
        impl Time for $float {
            const ZERO: Self = 0.0;

            #[inline(always)]
            fn advance(&mut self, by: Self) {
                let sum = *self + if by > 0.0 { by } else { 0.0 };
                *self = if sum < Self::MAX { sum } else { Self::MAX };
            }

            fn past(self, duration: Self) -> Option<Self> {
                Some(self - duration)
            }

            fn fraction_of(self, whole: Self) -> Option<f32> {
                (whole > 0.0).then(|| (self / whole) as f32)
            }

            #[inline(always)]
            fn spare_if_due(self, duration: Self, dt: Self) -> Option<Self> {
                self.spare_past_rounding(duration, dt, Self::EPSILON)
            }

            fn storable(self) -> Self {
                if self < Self::MAX { self.max(Self::MIN) } else { Self::MAX }
            }
        }

        impl Sum for $float {
            #[inline(always)]
            fn spare_past_rounding(self, duration: Self, dt: Self, clock_epsilon: Self) -> Option<Self> {
                // Rounding is never a 2,048th of the duration, so most updates need one comparison.
                if self < duration * (1.0 - 1.0 / 2048.0) {
                    return None;
                }
                let dt = if dt > 0.0 { dt } else { 0.0 };
                let error = duration * (clock_epsilon + Self::EPSILON * 0.5 * duration / dt);
                let error = if error < dt * 0.5 { error } else { dt * 0.5 };
                if duration - self <= error {
                    let spare = self - duration;
                    Some(if error < spare && spare < dt - error { spare } else { 0.0 })
                } else {
                    None
                }
            }
        }
    )+};
}

/// A float that sums the times of a clock, which may be a coarser one.
trait Sum: Sized {
    /// [`Time::spare_if_due`], which allows for the error of rounding, up to half an update.
    ///
    /// The clock rounds `duration` and each `dt` by half of its `epsilon`. Each of the
    /// `duration / dt` additions rounds by half of the sum's, on a value that averages half of
    /// `duration`. The bound has that share doubled.
    fn spare_past_rounding(self, duration: Self, dt: Self, clock_epsilon: Self) -> Option<Self>;
}

count_in!(f32 f64);

/// A long timer: an hour in `f32` would end 21 seconds late at 144 Hz.
#[diagnostic::do_not_recommend]
impl Elapsed<f32> for f64 {
    #[inline]
    fn zero() -> Self {
        0.0
    }

    #[inline]
    fn add(&mut self, dt: f32) {
        self.advance(dt.into());
    }

    #[inline]
    fn get(&self) -> f32 {
        *self as f32
    }

    #[inline]
    fn check(&self, duration: f32, dt: f32) -> Option<f32> {
        let spare = self.spare_past_rounding(duration.into(), dt.into(), f32::EPSILON.into());
        spare.map(|spare| spare as f32)
    }
}
