//! The crowd of 6 states as one enum and a `match`, as the build script writes it.

include!(concat!(env!("OUT_DIR"), "/crowd-6-hand-match.rs"));
