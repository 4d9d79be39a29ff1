//! The README's quickstart is the example's code.

#[test]
fn the_readme_shows_the_whole_quickstart() {
    let code = include_str!("../../examples/quickstart/main.rs");
    assert!(include_str!("../../README.md").contains(&format!("```rust\n{code}```")));
}
