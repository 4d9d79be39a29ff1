//! Saves in each serde format, and across changes to a game.

mod attributes;
mod downstream;
#[cfg(feature = "slow")]
mod field_macros;
mod formats;
mod ids;
#[cfg(feature = "slow")]
mod large;
mod pins;
mod plain;
mod timed;
mod updates;

/// Gives some states the default hooks.
macro_rules! no_hooks {
    ($Hooks:ident: $($State:ty),+) => {
        $(impl $Hooks for $State {})+
    };
}

use no_hooks;
