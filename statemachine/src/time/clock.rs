//! The rules of timers, as generated code calls them.

use super::Time;
use crate::{StateId, Trail};

/// The type of a field `elapsed`, under a clock that counts in `T`.
///
/// Its methods ask for `T: Time` one by one, so that a clock of the wrong type stays one error.
#[doc(hidden)]
#[rustfmt::skip]
pub trait Elapsed<T> {
    fn zero() -> Self where T: Time;
    fn add(&mut self, dt: T) where T: Time;
    fn get(&self) -> T where T: Time;
    fn check(&self, duration: T, dt: T) -> Option<T> where T: Time;
}

#[diagnostic::do_not_recommend]
#[rustfmt::skip]
impl<T> Elapsed<T> for T {
    #[inline(always)]
    fn zero() -> T where T: Time { T::ZERO }

    #[inline(always)]
    fn add(&mut self, dt: T) where T: Time { self.advance(dt) }

    #[inline(always)]
    fn get(&self) -> T where T: Time { *self }

    #[inline(always)]
    fn check(&self, duration: T, dt: T) -> Option<T> where T: Time { self.spare_if_due(duration, dt) }
}

/// The type of an `elapsed` that the user has declared.
///
/// If that is wrong, [`Checked`](Self::Checked) is unknown, and no later use is a second error.
#[diagnostic::on_unimplemented(
    message = "the clock counts in `{T}`, but `elapsed` is a `{Self}`",
    label = "this timer keeps its time in that field",
    note = "declare it as `elapsed: {T}`"
)]
pub trait Declared<T> {
    type Checked: Elapsed<T>;

    fn checked(&mut self) -> &mut Self::Checked;
}

#[diagnostic::do_not_recommend]
impl<T, E: Elapsed<T>> Declared<T> for E {
    type Checked = E;

    #[inline(always)]
    fn checked(&mut self) -> &mut E {
        self
    }
}

/// The type of a field `duration`.
#[diagnostic::on_unimplemented(
    message = "`once(..)` keeps its value in the field `duration`, which is a `{Self}`",
    label = "the field must be `None` until the wait is drawn",
    note = "declare it as `duration: Option<{T}>`"
)]
pub trait Kept<T> {
    fn kept(&mut self) -> &mut Option<T>;
}

#[diagnostic::do_not_recommend]
impl<T> Kept<T> for Option<T> {
    #[inline(always)]
    fn kept(&mut self) -> &mut Self {
        self
    }
}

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

    /// A field that the user has declared. If its type is wrong, only this call says so.
    #[inline(always)]
    fn declared<E: Declared<Self::Time>>(elapsed: &mut E) -> &mut E::Checked {
        elapsed.checked()
    }

    #[inline(always)]
    fn zero<E: Elapsed<Self::Time>>() -> E {
        E::zero()
    }

    #[inline(always)]
    fn restart(elapsed: &mut impl Elapsed<Self::Time>) {
        *elapsed = Elapsed::zero();
    }

    #[inline(always)]
    fn advance(elapsed: &mut impl Elapsed<Self::Time>, dt: Self::Time) {
        (*elapsed).add(dt);
    }

    /// Checks the `after` of `state`, whose timer has just been given `dt`. If that is due, this
    /// gives what it leaves of `dt`.
    #[inline(always)]
    fn check(
        elapsed: &mut impl Elapsed<Self::Time>,
        duration: Self::Time,
        dt: Self::Time,
        state: impl StateId,
        trail: &mut Trail,
    ) -> Option<Self::Time> {
        trail.timer(state, (*elapsed).get(), duration);
        (*elapsed).check(duration, dt)
    }

    #[inline]
    fn is_some_time(spare: Self::Time) -> bool {
        spare > Self::ZERO
    }

    /// Whether a timer can be offered spare time.
    #[inline]
    fn is_at_zero(elapsed: &mut impl Elapsed<Self::Time>) -> bool {
        (*elapsed).get() == Self::ZERO
    }

    /// Adds `spare` unless that would use up the whole `duration`, as after a hitch.
    #[inline]
    fn offer(
        elapsed: &mut impl Elapsed<Self::Time>,
        spare: Self::Time,
        duration: Option<Self::Time>,
    ) {
        if !duration.is_some_and(|duration| spare >= duration) {
            (*elapsed).add(spare);
        }
    }

    /// The field `duration`. If its type is wrong, only this call says so.
    #[inline(always)]
    fn kept(field: &mut impl Kept<Self::Time>) -> &mut Option<Self::Time> {
        field.kept()
    }

    /// Puts the value of `once(..)` in the field `duration`, and gives it.
    #[inline]
    fn keep(field: &mut Option<Self::Time>, duration: Self::Time) -> Self::Time {
        *field.insert(duration.storable())
    }

    /// Evaluates a plain duration. A debug build does so twice, to catch one that is random.
    #[inline(always)]
    fn steady(state: impl StateId, mut duration: impl FnMut() -> Self::Time) -> Self::Time {
        let first = duration();
        if cfg!(debug_assertions) && first.partial_cmp(&duration()).is_some_and(|it| it.is_ne()) {
            unsteady(state);
        }
        first
    }
}

#[cold]
fn unsteady(state: impl StateId) -> ! {
    panic!(
        "the duration of `{state}` gave two values in a row, so its wait would be drawn anew at \
         every check; to draw it once, write `after(once(..), ..)`"
    )
}

/// A state whose only fields are those that the macro gave its timer.
#[doc(hidden)]
pub trait Fresh {
    const FRESH: Self;
}
