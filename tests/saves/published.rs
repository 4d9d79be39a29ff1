//! Machines as a strictly linted library publishes them, with attributes that show only from
//! another crate or in rustdoc.

// serde's derives `allow` some of these, which rules out `forbid`.
#![deny(
    clippy::pedantic,
    clippy::nursery,
    clippy::indexing_slicing,
    deprecated,
    explicit_outlives_requirements,
    missing_copy_implementations,
    missing_debug_implementations,
    missing_docs,
    private_bounds,
    private_interfaces,
    rustdoc::broken_intra_doc_links,
    single_use_lifetimes,
    unnameable_types,
    unreachable_pub,
    unused,
    unused_qualifications
)]

use serde::{Deserialize, Serialize};
use statemachine::machine;

/// Is as wide as [`Self::Open::width`].
#[machine(derive(Debug, Serialize, Deserialize), id(derive(Serialize, Deserialize)))]
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gate<T> {
    /// A [`Self`] that comes before [`Self::Open`], [Self::Stuck] and [that](Self::Open).
    ///
    /// See [`Self::id()`], [`Gate::Open::width`] and [this][next].
    ///
    /// [next]: Self::Open
    #[state(initial, goto(Open, Stuck, Testing))]
    Shut,
    /// Has a [`Self::width`].
    Open {
        /// Is lost in [`Self::Shut`].
        width: T,
        /// A retired field.
        #[deprecated]
        height: u8,
    },
    /// A retired state.
    #[state(initial)]
    #[deprecated = "use `Shut`"]
    Stuck,
    #[doc(hidden)]
    Testing,
}

impl<T> GateHooks<T> for Shut {}
impl<T> GateHooks<T> for Open<T> {}
#[expect(deprecated)]
impl<T> GateHooks<T> for Stuck {}
impl<T> GateHooks<T> for Testing {}

/// A retired machine.
#[machine(clock = update, derive(Debug))]
#[derive(Clone, Copy, Debug, Serialize)]
#[deprecated]
pub enum Turnstile {
    /// A state.
    #[state(initial)]
    Locked,
    /// A state whose bare name is a constant. It is no [`Self::Locked`].
    #[state(initial, after(3, goto(Locked)))]
    Turning,
}

#[expect(deprecated)]
impl TurnstileHooks for Locked {}
#[expect(deprecated)]
impl TurnstileHooks for Turning {}
