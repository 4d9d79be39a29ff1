//! Checks that the errors which the docs quote are in the snapshots.

use crate::snapshot::cases;

const PAGE: &str = include_str!("../../docs/errors.md");
const README: &str = include_str!("../../README.md");

#[test]
fn what_the_docs_quote_is_real() {
    let cases = cases();
    let errors = cases
        .iter()
        .flat_map(|case| case.diagnostics.iter().map(|error| plain(error, &case.source)));
    let errors: Vec<String> = errors.collect();
    for document in [PAGE, README] {
        let quotes = quotes(document);
        assert!(!quotes.is_empty());
        for quote in quotes {
            let is_excerpt_of = |error: &String| {
                let mut lines = error.lines().map(str::trim);
                quote.iter().all(|quoted| lines.any(|line| line.ends_with(quoted)))
            };
            assert!(errors.iter().any(is_excerpt_of), "{}", quote.join("\n"));
        }
    }
}

/// The lines of each block that shows an error, and each headline that starts a row of a table.
fn quotes(document: &str) -> Vec<Vec<&str>> {
    let blocks =
        document.split("```text").skip(1).map(|block| block.split("```").next().unwrap().trim());
    let blocks = blocks
        .filter(|block| block.starts_with("error"))
        .map(|block| block.lines().map(str::trim).collect());
    let tables = document.split("\n\n").filter(|paragraph| paragraph.starts_with("| Error |"));
    let rows = tables
        .flat_map(|table| table.lines().skip(2).map(|row| row.split('|').nth(1).unwrap().trim()));
    blocks.chain(rows.map(|headline| vec![headline])).collect()
}

/// `text` without the names of the case's modules, which rustc adds where two have a type alike.
fn plain(text: &str, source: &str) -> String {
    let modules = source.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(" {"));
    let mut modules: Vec<&str> = modules.collect();
    modules.sort_by_key(|module| std::cmp::Reverse(module.len()));
    modules.iter().fold(text.to_owned(), |text, module| text.replace(&format!("{module}::"), ""))
}
