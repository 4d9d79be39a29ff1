//! The README says that the quickstart plays its machine.

#[test]
fn the_quickstart_begins_with_the_readmes_machine() {
    let (_, snippet) = include_str!("../../README.md").split_once("```rust").unwrap();
    // The README leaves the other states' hooks empty.
    let (machine, _) = snippet.split_once("impl ScreenHooks for Playing {}").unwrap();
    assert!(include_str!("../../examples/quickstart/main.rs").contains(machine), "{machine}");
}
