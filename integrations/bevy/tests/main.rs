//! The crate as games use it, in apps without a window.

mod beginning;
mod context;
mod despawning;
mod events;
mod filters;
mod guard;
mod log;
mod panics;
mod random;
mod reflection;
mod scenes;
mod screens;
mod shapes;
mod worlds;
