//! Tells whether a state has an impl of its hooks trait, where it may do without one.
//!
//! A bound cannot say that a trait is *not* implemented, but the lookup of a constant can: it takes
//! an inherent one if that one's bounds hold, and else a trait's. Generated code has the inherent
//! one, and [`Unwritten`] the other. The answer picks an impl of the trait that forwards the hooks.

/// Whether a state has the impl, as a type.
pub struct Mode<const WRITTEN: bool>;

/// Its hooks are called.
pub type Written = Mode<true>;

/// Its hooks have their defaults.
pub type Absent = Mode<false>;

/// Where the lookup ends for a state without the impl.
pub trait Unwritten {
    /// The answer.
    const __WRITTEN: bool = false;
}

/// Picks the type in which to look for a hook that was written without its trait.
pub trait Suspect<S> {
    /// `S`, unless it has the impl.
    type Type;
}

impl<S> Suspect<S> for Absent {
    type Type = S;
}

impl<S> Suspect<S> for Written {
    type Type = Self;
}
