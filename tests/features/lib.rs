//! A game whose build script has cargo features of the library that the game itself lacks. The two
//! share one build of the macro.

#![cfg(test)]

mod saves;
mod timers;
