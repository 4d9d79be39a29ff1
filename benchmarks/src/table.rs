//! Prints Markdown tables, a row as soon as it is measured.

pub fn print_head(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    println!("| Implementation | {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len()));
}

pub fn print_row(implementation: &str, cells: &[String]) {
    println!("| {implementation} | {} |", cells.join(" | "));
}

pub fn ratio(value: f64, baseline: f64) -> String {
    format!("{:.2}x", value / baseline)
}
