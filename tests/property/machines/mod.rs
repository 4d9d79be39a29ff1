//! The machines under test. Each is called `Game`, and all have the same hooks.
//!
//! The library picks its code by whether the enum has more than 256 bytes, whether it has more than
//! 64 states, and whether anyone hears of its steps. So each file is compiled again in a module for
//! each of those sides, where `Mark` and `game!` mean something else. To keep `cargo test` quick,
//! only the richest machine and a small flat one are, unless the cargo feature `every-side` is on.

#![allow(clippy::duplicate_mod, reason = "each side compiles the same files")]

type Mark = crate::data::Mark<0>;

macro_rules! game {
    ($($machine:tt)*) => { declare!([observe] [] $($machine)*); };
}

mod boss;
mod brawler;
mod campaign;
mod choices;
mod fighter;
mod flat;
mod manual;
mod nested;
mod nested_stack;
mod overlays;
mod stack;
mod unbounded;
mod walker;

macro_rules! machines_again {
    () => {
        #[cfg(feature = "every-side")]
        mod boss;
        #[cfg(feature = "every-side")]
        mod brawler;
        mod campaign;
        mod choices;
        #[cfg(feature = "every-side")]
        mod fighter;
        #[cfg(feature = "every-side")]
        mod flat;
        #[cfg(feature = "every-side")]
        mod manual;
        #[cfg(feature = "every-side")]
        mod nested;
        #[cfg(feature = "every-side")]
        mod nested_stack;
        #[cfg(feature = "every-side")]
        mod overlays;
        #[cfg(feature = "every-side")]
        mod stack;
        #[cfg(feature = "every-side")]
        mod unbounded;
        #[cfg(feature = "every-side")]
        mod walker;
    };
}

#[path = "."]
#[allow(clippy::large_enum_variant, reason = "that is the case under test")]
mod large_states {
    pub type Mark = crate::data::Mark<256>;

    machines_again!();
}

#[path = "."]
mod many_states {
    use super::Mark;

    macro_rules! game {
        ($($machine:tt)*) => { crate::filler::with_fillers!(declare, [observe], $($machine)*); };
    }

    machines_again!();

    #[cfg(feature = "every-side")]
    #[path = "."]
    #[allow(clippy::large_enum_variant, reason = "that is the case under test")]
    mod that_are_large {
        use crate::machines::large_states::Mark;

        machines_again!();
    }
}

#[path = "."]
mod unobserved {
    use super::Mark;

    macro_rules! game {
        ($($machine:tt)*) => { declare!([] [] $($machine)*); };
    }

    machines_again!();
}
