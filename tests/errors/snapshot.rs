//! Reads the cases and their snapshots.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Case {
    pub path: PathBuf,
    pub source: String,
    /// Each error or warning, from its headline to its last note.
    pub diagnostics: Vec<String>,
}

pub fn cases() -> Vec<Case> {
    let kinds = entries(Path::new("errors/cases"));
    let files = kinds.flat_map(|kind| entries(&kind).collect::<Vec<_>>());
    let cases: Vec<Case> =
        files.filter(|path| path.extension().unwrap() == "rs").map(Case::read).collect();
    assert!(!cases.is_empty());
    cases
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

impl Case {
    fn read(path: PathBuf) -> Self {
        let mut diagnostics: Vec<String> = Vec::new();
        for line in fs::read_to_string(path.with_extension("stderr")).unwrap().lines() {
            if line.starts_with("error") || line.starts_with("warning") {
                diagnostics.push(String::new());
            }
            diagnostics.last_mut().unwrap().extend([line, "\n"]);
        }
        Self { source: fs::read_to_string(&path).unwrap(), path, diagnostics }
    }
}

/// The first line, without `error[..]: `.
pub fn headline(diagnostic: &str) -> &str {
    diagnostic.lines().next().unwrap().split_once(": ").unwrap().1
}
