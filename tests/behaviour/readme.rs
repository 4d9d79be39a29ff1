//! The README says that the quickstart plays its machine.

#[test]
fn the_quickstart_has_the_readmes_machine_and_hooks() {
    let readme = include_str!("../../README.md");
    let machine = &readme[readme.find("#[machine(").unwrap()..readme.find("fn main").unwrap()];
    assert!(include_str!("../../examples/quickstart/main.rs").contains(machine), "{machine}");
}
