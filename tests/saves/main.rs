//! Saves in each serde format, and across changes to a game.

mod attributes;
mod damage;
mod downstream;
#[cfg(feature = "slow")]
mod field_macros;
mod fields;
mod formats;
mod ids;
#[cfg(feature = "slow")]
mod large;
mod own_types;
mod pins;
mod plain;
mod thread_stack;
mod timed;
mod updates;

/// Gives some states the default hooks.
macro_rules! no_hooks {
    ($Hooks:ident: $($State:ty),+) => {
        $(impl $Hooks for $State {})+
    };
}

use no_hooks;
