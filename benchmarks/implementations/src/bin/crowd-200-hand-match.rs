//! The crowd of 200 states as one enum and a `match`, as the build script writes it.

include!(concat!(env!("OUT_DIR"), "/crowd-200-hand-match.rs"));
