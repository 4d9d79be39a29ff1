//! What the compiler says about each kind of mistake.
//!
//! To accept new wording, run with `TRYBUILD=overwrite`, read the changed snapshots, and bring
//! `docs/errors.md` into step.

#[test]
fn snapshots_hold() {
    trybuild::TestCases::new().compile_fail("errors/cases/*/*.rs");
}
