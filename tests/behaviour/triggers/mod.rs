//! `when`, `on` and `after`, with their conditions and values.

mod any;
mod changes;
mod choices;
mod covered;
mod guard;
mod macros;
mod order;
mod patterns;
mod replay;
mod signatures;
mod sizes;
mod values;
