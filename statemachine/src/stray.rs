//! Finds a state that implements, beside its own hooks trait, another of the same machine.
//!
//! Nothing would call that impl. A bound cannot say that a trait is *not* implemented, but the
//! lookup of a function can: it takes the inherent one if that one's bounds hold, and else a
//! trait's. So a [`Probe`] answers with [`Stray`] or else with `()`, and generated code accepts
//! only `()`.
//!
//! Throughout, `Own` is the numeral of the state's own pair of traits, and `Hook` picks one of the
//! pair: `()` for the hooks, or `(T,)` for receiving a `T`.

use core::marker::PhantomData;

/// On a machine: `S` implements its own trait. If it does not, that is the one error to show.
pub trait Hooked<S, Hook, Own> {}

/// On a machine: `S` implements another trait, that of `Owner`: the enum, or a lending parent.
pub trait AlsoHooked<S, Hook, Own, Owner> {}

/// Asks about the state `S` of the machine `M`. `Owner` is left to be inferred.
pub struct Probe<M, S, Hook, Own, Owner>(PhantomData<(M, S, Hook, Own, Owner)>);

/// The answer is not `Owner` itself, which cannot be inferred for a state with two stray impls.
pub enum Stray {}

impl<M, S, Hook, Own, Owner> Probe<M, S, Hook, Own, Owner>
where
    M: Hooked<S, Hook, Own> + AlsoHooked<S, Hook, Own, Owner>,
{
    /// The answer for a state that has an impl too many.
    pub const __STRAY: PhantomData<(Stray, Owner)> = PhantomData;
}

/// Where the lookup goes on.
pub trait Tidy {
    /// The answer for every other state.
    const __STRAY: PhantomData<((), ())> = PhantomData;
}

impl<M, S, Hook, Own> Tidy for Probe<M, S, Hook, Own, ()> {}
