//! The stand-in for `observe::Trail`, so that generated code is the same with and without that
//! feature.

/// What a manager carries for tools. Without the feature `observe` there are none.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Trail;

impl Trail {
    pub const NEW: Self = Self;

    #[inline(always)]
    pub(crate) fn timer<Id, T>(&mut self, _state: Id, _elapsed: T, _duration: T) {}
}
