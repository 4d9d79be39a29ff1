//! Getting a state out of its enum.
//!
//! rustc looks at every variant for each `match`, so a match for each state would take it quadratic
//! time. Instead the enum has one match for all, and the state is told by its type, which the
//! optimizer sees through. That needs `'static`, so a generic enum does get a match for each state.

use core::any::Any;

use crate::{Machine, State};

/// A type that a variant of `M` may hold.
#[doc(hidden)]
pub trait Held<M>: Sized {
    fn from_enum(state: M) -> Option<Self>;
    fn from_enum_ref(state: &M) -> Option<&Self>;
    fn from_enum_mut(state: &mut M) -> Option<&mut Self>;

    /// Fills `slot`, if that is an `Option<Self>`.
    fn offer(self, _slot: &mut dyn Any) {}
}

/// An enum without generic parameters.
#[doc(hidden)]
pub trait Concrete: Machine {
    fn as_any(&self) -> &dyn Any;
    fn as_any_mut(&mut self) -> &mut dyn Any;
}

/// Takes a state of whichever type.
#[doc(hidden)]
pub trait Sink<M: Machine> {
    fn take<S: State<M>>(self, state: S);
}

struct Offer<'a>(&'a mut dyn Any);

impl<M: Machine> Sink<M> for Offer<'_> {
    #[inline]
    fn take<S: State<M>>(self, state: S) {
        state.offer(self.0);
    }
}

#[diagnostic::do_not_recommend]
impl<M: Concrete, S: 'static> Held<M> for S {
    #[inline]
    fn from_enum(state: M) -> Option<S> {
        let mut slot = None;
        state.unwrap_into(Offer(&mut slot));
        slot
    }

    #[inline]
    fn from_enum_ref(state: &M) -> Option<&S> {
        state.as_any().downcast_ref()
    }

    #[inline]
    fn from_enum_mut(state: &mut M) -> Option<&mut S> {
        state.as_any_mut().downcast_mut()
    }

    #[inline]
    fn offer(self, slot: &mut dyn Any) {
        if let Some(slot) = slot.downcast_mut() {
            *slot = Some(self);
        }
    }
}
