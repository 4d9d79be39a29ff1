//! The crowd of 14 states as one enum and a `match`, as the build script writes it.

include!(concat!(env!("OUT_DIR"), "/crowd-14-hand-match.rs"));
