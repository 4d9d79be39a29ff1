//! Timers that count in floats, whose sums miss a whole number of frames by a little.

use super::{Elapsed, Time};

/// How far a sum of `dt`s can be from `duration` by rounding alone, though never half an update.
///
/// The clock rounds `duration` and each `dt` by half of its `epsilon`. Each of the `duration / dt`
/// additions rounds by half of the sum's, on a value that averages half of `duration`. The bound
/// has that share doubled.
macro_rules! rounding {
    ($duration:expr, $dt:expr, $clock_epsilon:expr, $sum_epsilon:expr) => {{
        let (duration, dt) = ($duration, if $dt > 0.0 { $dt } else { 0.0 });
        let error = duration * ($clock_epsilon + $sum_epsilon * 0.5 * duration / dt);
        if error < dt * 0.5 { error } else { dt * 0.5 }
    }};
}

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
            fn has_reached(self, duration: Self, dt: Self) -> bool {
                $float::reaches(self, duration, dt, Self::EPSILON)
            }

            #[inline]
            fn spare(self, duration: Self, dt: Self) -> Option<Self> {
                $float::spare_within(self, duration, dt, Self::EPSILON)
            }

            fn storable(self) -> Self {
                if self < Self::MAX { self.max(Self::MIN) } else { Self::MAX }
            }
        }

        impl Sum for $float {
            #[inline(always)]
            fn reaches(self, duration: Self, dt: Self, clock_epsilon: Self) -> bool {
                // That bound is never a 2,048th of the duration, so most updates need one comparison.
                self >= duration * (1.0 - 1.0 / 2048.0)
                    && duration - self <= rounding!(duration, dt, clock_epsilon, Self::EPSILON)
            }

            #[inline]
            fn spare_within(self, duration: Self, dt: Self, clock_epsilon: Self) -> Option<Self> {
                let (spare, error) = (self - duration, rounding!(duration, dt, clock_epsilon, Self::EPSILON));
                if error < spare && spare < dt - error { Some(spare) } else { None }
            }
        }
    )+};
}

/// A float that sums the times of a clock, which may be a coarser one.
trait Sum: Sized {
    fn reaches(self, duration: Self, dt: Self, clock_epsilon: Self) -> bool;
    fn spare_within(self, duration: Self, dt: Self, clock_epsilon: Self) -> Option<Self>;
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
    fn is_due(&self, duration: f32, dt: f32) -> bool {
        self.reaches(duration.into(), dt.into(), f32::EPSILON.into())
    }

    #[inline]
    fn left_over(&self, duration: f32, dt: f32) -> Option<f32> {
        let spare = self.spare_within(duration.into(), dt.into(), f32::EPSILON.into());
        spare.map(|spare| spare as f32)
    }
}
