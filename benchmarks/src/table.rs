//! Prints Markdown tables.

pub fn print_head(title: &str, rows: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    println!("| {rows} | {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len()));
}

pub fn print_row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}

pub fn ratio(value: f64, baseline: f64) -> String {
    format!("{:.2}x", value / baseline)
}
