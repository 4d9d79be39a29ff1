//! Finds a state that implements, beside its own hooks trait, another of the same machine.
//!
//! Nothing would call that impl. By the same lookup as in `written.rs`, a [`Probe`] answers with
//! [`Stray`] or else with `()`, and generated code accepts only `()`.
//!
//! Throughout, `Own` is the numeral of the state's own pair of traits, and `Hook` picks one of the
//! pair: `()` for the hooks, or `(T,)` for receiving a `T`.

use core::marker::PhantomData;

use crate::written::Absent;

/// On a machine: `S` implements its own trait. If it does not, that is the one error to show.
pub trait Hooked<S, Hook, Own, Mode> {}

/// A state that may do without its own trait, and does, can still have a stray impl.
impl<M, S, Own> Hooked<S, (), Own, Absent> for M {}

/// On a machine: `S` implements another trait, that of `Owner`: the enum, or a lending parent.
pub trait AlsoHooked<S, Hook, Own, Owner> {}

/// Asks about the state `S` of the machine `M`. `Owner` is left to be inferred.
pub struct Probe<M, S, Hook, Own, Mode, Owner>(PhantomData<(M, S, Hook, Own, Mode, Owner)>);

/// The answer is not `Owner` itself, which cannot be inferred for a state with two stray impls.
pub enum Stray {}

impl<M, S, Hook, Own, Mode, Owner> Probe<M, S, Hook, Own, Mode, Owner>
where
    M: Hooked<S, Hook, Own, Mode> + AlsoHooked<S, Hook, Own, Owner>,
{
    /// The answer for a state that has an impl too many.
    pub const __STRAY: PhantomData<(Stray, Owner)> = PhantomData;
}

/// Where the lookup goes on.
pub trait Tidy {
    /// The answer for every other state.
    const __STRAY: PhantomData<((), ())> = PhantomData;
}

impl<M, S, Hook, Own, Mode> Tidy for Probe<M, S, Hook, Own, Mode, ()> {}
