//! Timers.

mod basics;
mod frames;
mod gun;
mod odd_times;
mod random;
mod spare;
