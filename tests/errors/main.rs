//! What the compiler says about each kind of mistake.
//!
//! In a case, the line after each `// The mistake:` is wrong. To accept new wording, run with
//! `TRYBUILD=overwrite`, and read the changed snapshots.

mod page;
mod right;
mod rules;
mod snapshot;

#[test]
fn snapshots_hold() {
    trybuild::TestCases::new().compile_fail("errors/cases/*/*.rs");
}
