//! "Did you mean".

use proc_macro2::Ident;

use crate::errors::{Errors, listed};
use crate::tokens::unraw;

/// Reports that `written` is not one of `known`, each a `noun`, and gives the one to carry on with.
pub fn unknown<'a>(
    written: &Ident,
    noun: &str,
    known: &'a [impl AsRef<str>],
    errors: &mut Errors,
) -> Option<&'a str> {
    unknown_or(written, noun, known, None, errors)
}

/// As [`unknown`], with a `guess` that goes before any by spelling.
pub fn unknown_or<'a>(
    written: &Ident,
    noun: &str,
    known: &'a [impl AsRef<str>],
    guess: Option<&'a str>,
    errors: &mut Errors,
) -> Option<&'a str> {
    let guess = guess.or_else(|| closest(&unraw(written), known));
    let help = match guess {
        Some(guess) => format!("did you mean `{guess}`?"),
        None if known.is_empty() => format!("the machine has no {noun}"),
        None => format!("choose from {}", listed(known.iter().map(AsRef::as_ref))),
    };
    errors.at(written.span(), format!("unknown {noun} `{written}`"), help);
    guess
}

/// The one name that `written` is a slip for, or the start of. A tie is no guess.
pub fn closest<'a>(written: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let written: Vec<char> = written.to_lowercase().chars().collect();
    let tolerance = written.len().max(3) / 3;
    let (mut best, mut least) = (None, usize::MAX);
    for name in known.iter().map(AsRef::as_ref) {
        let letters: Vec<char> = name.to_lowercase().chars().collect();
        let distance = edit_distance(&written, &letters);
        let is_slip = distance <= tolerance && distance < written.len();
        let is_start = written.len() > 1 && letters.starts_with(&written);
        if (is_slip || is_start) && distance <= least {
            best = (distance < least).then_some(name);
            least = distance;
        }
    }
    best
}

/// Counts insertions, deletions, replacements, and swaps of neighbours.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut rows: Vec<Vec<usize>> = vec![(0..=b.len()).collect()];
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let replace = rows[i][j] + usize::from(a[i] != b[j]);
            let mut best = replace.min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}

#[cfg(test)]
mod tests {
    use super::closest;

    const STATES: &[&str] = &["Menu", "Playing", "Level1", "Level2", "Меню"];

    #[test]
    fn guesses_slips_and_beginnings() {
        for (written, meant) in
            [("Meun", "Menu"), ("menu", "Menu"), ("Play", "Playing"), ("Мен", "Меню")]
        {
            assert_eq!(closest(written, STATES), Some(meant));
        }
    }

    #[test]
    fn does_not_guess_ties_or_strangers() {
        for written in ["Level3", "Credits", "M"] {
            assert_eq!(closest(written, STATES), None);
        }
    }
}
