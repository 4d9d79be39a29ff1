//! Makes a [`statemachine`] at home in Bevy: on each enemy, or as the game's stack of screens.
//!
//! Put `bevy` in `#[machine(..)]`, and add one plugin.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use statemachine::machine;
//! use statemachine_bevy::{Entered, InState, MachinePlugin};
//!
//! #[machine(bevy, update(noise: u32), derive(Component))]
//! enum Guard {
//!     #[state(initial, when(noise > 3, goto(Alert)))]
//!     Asleep,
//!     Alert,
//! }
//!
//! fn think(guards: Query<&mut GuardMachine>) {
//!     for mut guard in guards {
//!         guard.update(5);
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(MachinePlugin::<GuardMachine>::default().filter::<InState<Alert>>())
//!     .add_systems(Update, think)
//!     .add_observer(|alert: On<Entered<Alert>>| println!("{} shouts", alert.entity));
//!
//! let guard = app.world_mut().spawn(GuardMachine::starting_at(Asleep)).id();
//! app.update();
//! assert!(app.world().entity(guard).contains::<InState<Alert>>());
//! ```
//!
//! | For | See |
//! |---|---|
//! | a machine on each entity | [`MachinePlugin`] |
//! | a step from a system without the context | [`ApplyStep`] |
//! | queries by state | [`InState`], [`OnStack`] |
//! | observers and messages | [`Entered`], [`Exited`], [`Covered`], [`Uncovered`], [`Stepped`] |
//! | a machine of screens | [`ScreensPlugin`], [`is_active`], [`is_on_stack`] |
//! | when all of these catch up | [`report_steps`] |
//!
//! The cargo feature `reflect`, which is on by default, lets a manager derive `Reflect`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod arrival;
mod audience;
mod calls;
mod census;
mod commands;
mod context;
mod delivery;
mod departure;
mod difference;
mod events;
mod filters;
mod journal;
mod ledger;
mod letters;
mod link;
mod manager;
mod missing_plugin;
mod plugin;
mod posting;
mod probe;
#[cfg(feature = "reflect")]
mod reflect;
mod schedule;
mod screens;
mod seat;
mod supply;
mod tracked;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod guide {}

pub use commands::ApplyStep;
pub use events::{Covered, Entered, Exited, Stepped, Uncovered};
pub use filters::{InState, OnStack, StateFilter};
pub use manager::{BevyManager, ScreensManager};
pub use plugin::MachinePlugin;
pub use schedule::report_steps;
pub use screens::{ScreensPlugin, is_active, is_on_stack};
