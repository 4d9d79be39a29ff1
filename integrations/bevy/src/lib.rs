//! Makes a [`statemachine`] at home in Bevy: on each enemy, or as the game's stack of screens.
//!
//! Put `bevy` in `#[machine(..)]`, and add one plugin.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use statemachine::{Next, machine};
//! use statemachine_bevy::{Entered, InState, MachinePlugin};
//!
//! #[machine(bevy, derive(Component))]
//! enum Guard {
//!     #[state(initial, goto(Alert))]
//!     Asleep,
//!     Alert,
//! }
//!
//! impl GuardHooks for Asleep {
//!     fn update(&mut self) -> Next<Guard, Self> {
//!         Next::goto(Alert)
//!     }
//! }
//!
//! impl GuardHooks for Alert {}
//!
//! fn think(guards: Query<&mut GuardMachine>) {
//!     for mut guard in guards {
//!         guard.update();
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
mod context;
mod delivery;
mod difference;
mod directory;
mod events;
mod filters;
mod hooks;
mod link;
mod manager;
mod out_of_line;
mod outbox;
mod plugin;
mod posting;
#[cfg(feature = "reflect")]
mod reflect;
mod schedule;
mod scopes;
mod screens;
mod tracked;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod guide {}

pub use events::{Covered, Entered, Exited, Stepped, Uncovered};
pub use filters::{InState, OnStack, StateFilter};
pub use manager::{BevyManager, ScreensManager};
pub use plugin::MachinePlugin;
pub use schedule::report_steps;
pub use screens::{ScreensPlugin, is_active, is_on_stack};
