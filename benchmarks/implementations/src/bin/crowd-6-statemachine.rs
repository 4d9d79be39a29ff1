//! The crowd of 6 states in `statemachine`, as the build script writes it.

include!(concat!(env!("OUT_DIR"), "/crowd-6-statemachine.rs"));
