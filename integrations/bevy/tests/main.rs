//! The crate as games use it, in apps without a window.

mod beginning;
mod commands;
mod context;
mod defaults;
mod despawning;
mod events;
mod filters;
mod guard;
mod loading;
mod log;
mod moves;
mod panics;
mod random;
mod reflection;
mod scenes;
mod screens;
mod setup;
mod shapes;
mod states;
mod triggers;
mod worlds;
