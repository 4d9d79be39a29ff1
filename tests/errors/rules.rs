//! The rules that every snapshot must meet, whatever its wording.

use crate::snapshot::{cases, headline};

#[test]
fn each_mistake_gives_one_error_on_its_own_line() {
    for case in cases() {
        let marks =
            case.source.lines().zip(1..).filter(|(line, _)| line.trim() == "// The mistake:");
        let mistakes: Vec<usize> = marks.map(|(_, number)| number + 1).collect();
        let mut blamed: Vec<usize> = case.diagnostics.iter().map(|error| line_of(error)).collect();
        blamed.sort_unstable();
        assert_eq!(blamed, mistakes, "{}", case.path.display());
    }
}

#[test]
fn errors_are_short() {
    let diagnostics: Vec<String> = cases().into_iter().flat_map(|case| case.diagnostics).collect();
    let length = |diagnostic: &String| diagnostic.trim_end().lines().count();
    for diagnostic in &diagnostics {
        assert!(length(diagnostic) <= 30, "{diagnostic}");
    }
    let under_fifteen = diagnostics.iter().filter(|diagnostic| length(diagnostic) < 15).count();
    assert!(under_fifteen * 2 > diagnostics.len(), "{under_fifteen} of {}", diagnostics.len());
}

#[test]
fn no_headline_shows_a_hidden_name() {
    for diagnostic in cases().iter().flat_map(|case| &case.diagnostics) {
        let headline = headline(diagnostic);
        assert!(!headline.contains("__") && !headline.contains("`_`"), "{headline}");
    }
}

/// The line that `--> file:line:column` names.
fn line_of(diagnostic: &str) -> usize {
    let place = diagnostic.lines().find(|line| line.trim_start().starts_with("-->")).unwrap();
    place.rsplit(':').nth(1).unwrap().parse().unwrap()
}
