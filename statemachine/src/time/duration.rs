//! Timers that count in `Duration`s, which hold neither a sixtieth of a second nor `0.1_f32` exactly.

use core::time::Duration;

use super::Time;

/// How many nanoseconds a sum of `dt`s can be from `duration` by rounding alone, though never half
/// an update. Each `dt` can have lost one, and both may have been made from an `f32`.
fn rounding(duration: Duration, dt: Duration) -> u128 {
    let (duration, dt) = (duration.as_nanos(), dt.as_nanos());
    let updates = duration.div_ceil(dt.max(1));
    (updates + (duration >> (f32::MANTISSA_DIGITS - 1))).min(dt / 2)
}

#[diagnostic::do_not_recommend]
impl Time for Duration {
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn advance(&mut self, by: Self) {
        *self = self.saturating_add(by);
    }

    #[inline]
    fn past(self, duration: Self) -> Option<Self> {
        self.checked_sub(duration)
    }

    fn fraction_of(self, whole: Self) -> Option<f32> {
        (!whole.is_zero()).then(|| self.div_duration_f32(whole))
    }

    #[inline]
    fn spare_if_due(self, duration: Self, dt: Self) -> Option<Self> {
        let (left, spare) = (duration.saturating_sub(self), self.saturating_sub(duration));
        // This spares most updates the division.
        if left > dt {
            return None;
        }
        let error = rounding(duration, dt);
        let is_real = error < spare.as_nanos() && spare.as_nanos() + error < dt.as_nanos();
        (left.as_nanos() <= error).then_some(if is_real { spare } else { Self::ZERO })
    }
}
