//! Fits an arrow's label, which may hold any expression of the user's, into a few short lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const MAX_COLUMNS: usize = 26;
const MAX_LINES: usize = 3;

/// What does not fit is cut, and is still in the arrow's tooltip.
pub fn lines(label: &str) -> Vec<String> {
    let words: Vec<_> = label.split_whitespace().collect();
    let text = words.join(" ");
    let (mut rest, mut lines) = (text.as_str(), Vec::new());
    while rest.width() > MAX_COLUMNS {
        let fitting = fitting(rest);
        if lines.len() + 1 == MAX_LINES {
            lines.push(format!("{}…", fitting.trim_end()));
            return lines;
        }
        // The first word alone, such as `when`, would waste a line.
        let last = |marks: &[char]| fitting.rfind(marks).filter(|&at| at > fitting.len() / 3);
        let end = last(&[' ']).or(last(&['.', '(', ',', ':'])).map_or(fitting.len(), |at| at + 1);
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines.push(rest.to_owned());
    lines
}

/// As much of `text` as fits on a line.
fn fitting(text: &str) -> &str {
    let mut columns = 0;
    let is_over = |c: char| {
        columns += c.width().unwrap_or(1);
        columns > MAX_COLUMNS
    };
    &text[..text.find(is_over).unwrap_or(text.len())]
}
