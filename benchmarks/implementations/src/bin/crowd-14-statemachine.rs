//! The crowd of 14 states in `statemachine`, as the build script writes it.

include!(concat!(env!("OUT_DIR"), "/crowd-14-statemachine.rs"));
