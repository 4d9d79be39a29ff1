//! State machines for games, with timers, and transitions and a stack that the compiler checks.
//!
//! Annotate an enum with [`#[machine]`](machine). The triggers `when`, `on` and `after` say why
//! each edge is taken. A state with work to do gets hooks, whose [`Next`] compiles only along an
//! edge that the state declares.
//!
//! ```
//! use statemachine::{Next, machine};
//!
//! #[machine(event(key: char), update(dt: f32), clock = update.dt)]
//! enum Screen {
//!     #[state(initial, on(event('q'), quit), on(event, goto(Playing { score: 0 })))]
//!     Menu,
//!     #[state(on(event('p'), push(Paused)), after(60.0, goto(Menu)))]
//!     Playing { score: u32, elapsed: f32 },
//!     #[state(on(event, pop))]
//!     Paused,
//! }
//!
//! impl ScreenHooks for Playing {
//!     fn event(&mut self, key: char) -> Next<Screen, Self> {
//!         self.score += u32::from(key == ' ');
//!         Next::stay()
//!     }
//! }
//!
//! let mut game = ScreenMachine::start(Menu);
//! game.event(' ');
//! game.update(20.0);
//! game.event('p');
//! game.update(90.0);
//!
//! // The round waits under the pause, and so does its timer.
//! assert_eq!(game.id(), Some(ScreenId::Paused));
//! assert_eq!(game.find::<Playing>().map(|round| round.elapsed), Some(20.0));
//! ```
//!
//! The repository's `docs/` folder has a tutorial and a guide.
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | the attributes, and what they generate | [`machine`] |
//! | the steps that a state can take | [`Next`] |
//! | steps from anywhere, and overlays | [`AnyState`] |
//! | what a call did | [`Status`], [`Change`] |
//! | helpers that several states share | [`CanGoto`] and the other `Can..` traits |
//! | a clock that counts in a type of your own | [`Time`] |
//! | diagrams and tools | [`Graph`], [`Manager`] |
//!
//! The manager's methods carry your own parameters, so they are documented in your crate: run
//! `cargo doc --document-private-items` there.
//!
//! # Cargo features
//!
//! | Feature | Default | Allows |
//! |---|---|---|
//! | `alloc` | on | `unbounded` machines, which keep their stack in a `Vec` |
//! | `serde` | off | `derive(Serialize, Deserialize)` for managers |
//! | `observe` | off | the module `observe`, where tools hear of every machine's steps; needs `std` |
//! | `tracing` | off | a `DEBUG` event of the `tracing` crate for each step; needs `std` |

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "observe")]
extern crate std;

mod action;
mod any;
mod built;
mod change;
mod convert;
mod driver;
mod edges;
pub mod graph;
mod held;
mod id;
mod manager;
mod next;
#[cfg(feature = "observe")]
pub mod observe;
mod reading;
mod reply;
mod route;
#[cfg(feature = "serde")]
mod save;
mod slot;
mod stack;
mod state;
mod status;
mod stray;
mod time;
#[cfg(feature = "tracing")]
mod trace;
#[cfg(not(feature = "observe"))]
mod trail;
mod written;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use any::{AnyGoto, AnyPush, AnyQuit, AnyReset, AnyState};
pub use change::{Change, Step};
pub use convert::{CanGotoInto, CanGotoWith};
pub use edges::{CanGoto, CanPop, CanPopWith, CanPush, CanQuit, CanReset, Initial, QuitsWith};
pub use graph::Graph;
pub use id::{StateId, UnknownState};
pub use manager::Manager;
pub use next::Next;
pub use stack::InvalidStack;
pub use state::{Machine, Source, State};
pub use status::Status;
pub use time::Time;

#[cfg(feature = "observe")]
use observe::Trail;
#[cfg(not(feature = "observe"))]
use trail::Trail;

#[doc(inline)]
pub use statemachine_derive::machine;
