//! The crowd of 200 states in `statemachine`, as the build script writes it.

include!(concat!(env!("OUT_DIR"), "/crowd-200-statemachine.rs"));
