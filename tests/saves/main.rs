//! Saves in each serde format, and across changes to a game.

mod formats;
mod pins;

/// Gives some states the default hooks.
macro_rules! no_hooks {
    ($Hooks:ident: $($State:ty),+) => {
        $(impl $Hooks for $State {})+
    };
}

use no_hooks;
