//! Shows a game's running state machines in the browser, and the edges that its tests never take.
//!
//! Call [`start`] once, and [`watch!`] where a machine is updated. No enum, hook or context changes.
//!
//! ```no_run
//! # use statemachine::machine;
//! # #[machine(update(dt: f32))] enum Hero { #[state(initial)] Idle }
//! # impl HeroHooks for Idle {}
//! statemachine_inspector::start(); // prints http://127.0.0.1:7717
//!
//! let mut hero = HeroMachine::start(Idle);
//! loop {
//!     hero.update(0.016);
//!     statemachine_inspector::watch!("hero", hero);
//! }
//! ```
//!
//! For tests, see [`Coverage`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod clip;
mod coverage;
mod drawing;
mod feed;
mod recorder;
mod recording;
mod server;
mod spelling;
#[allow(missing_docs, reason = "only the macro is public")]
mod watch;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::OnceLock;

pub use coverage::Coverage;
pub use drawing::DrawError;

/// What [`watch!`] expands to. None of it is public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::watch::{AsManager, Watched, WithFields, WithoutFields, watch};
}

/// Serves the page on this computer alone, at port 7717 or the next that is free.
///
/// It prints the address to standard error, and returns it. If the page cannot be served, it prints
/// why and returns `None`, and the game runs on. Further calls only return the first one's answer.
///
/// It adds to the panic hook, so that an open page gets the last steps before a panic. If the game
/// sets a hook that does not call the one before it, call this afterwards.
pub fn start() -> Option<SocketAddr> {
    start_on(7717)
}

/// [`start`], with another port to try first. With 0, the system picks one.
pub fn start_on(port: u16) -> Option<SocketAddr> {
    static ADDRESS: OnceLock<Option<SocketAddr>> = OnceLock::new();
    *ADDRESS.get_or_init(|| {
        let started = server::start(port);
        // `eprintln!` would panic on a closed pipe.
        _ = match &started {
            Ok(address) => writeln!(io::stderr(), "statemachine inspector: http://{address}"),
            Err(error) => writeln!(io::stderr(), "statemachine inspector: not started: {error}"),
        };
        started.ok()
    })
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/inspector.md")]
mod guide {}
