//! Prints an expression or a pattern as rustfmt would on one line, for labels and errors.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::is_compound;
use super::shape::{is_punct, joined_signs, trees};

/// The operators of several signs, each before any that it begins with.
const OPERATORS: &[&str] = &[
    "..=", "<<=", ">>=", "..", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

/// The words that an operand follows, so that a `-` or a `(` after one begins something.
const KEYWORDS: &[&str] = &[
    "as", "const", "dyn", "else", "for", "if", "in", "let", "match", "move", "mut", "ref",
    "return", "unsafe", "while",
];

/// An expression as people write it: `0.6 / arena.speed`.
pub fn expression_text(tokens: &TokenStream) -> String {
    let (tokens, mut line, mut at) = (trees(tokens), Line::default(), 0);
    while let Some(token) = tokens.get(at) {
        at += match token {
            TokenTree::Punct(_) => line.operator(&joined_signs(&tokens[at..])),
            TokenTree::Group(group) => {
                line.group(group, tokens.len() == 1);
                1
            }
            TokenTree::Ident(_) | TokenTree::Literal(_) => {
                line.word(&token.to_string());
                1
            }
        };
    }
    line.text
}

#[derive(Default)]
struct Line {
    text: String,
    last: Last,
    /// How many lists of generic arguments are open.
    angles: usize,
    in_closure_params: bool,
}

/// What was printed last, which decides on the next space.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    /// The end of an operand, after which `-` and `&` are binary.
    Operand,
    /// Something that a space follows, such as `,` or `+`.
    Spaced,
    /// Something that the next token joins, such as `.` or a prefix.
    #[default]
    Tight,
}

impl Line {
    /// Adds `text`, which has a space after an operand only if it `stands_apart`.
    fn add(&mut self, text: &str, stands_apart: bool, last: Last) {
        if self.last == Last::Spaced || self.last == Last::Operand && stands_apart {
            self.text.push(' ');
        }
        self.text += text;
        self.last = last;
    }

    /// Adds `text` with no space before it.
    fn attach(&mut self, text: &str, last: Last) {
        self.text += text;
        self.last = last;
    }

    fn word(&mut self, word: &str) {
        self.add(word, true, if KEYWORDS.contains(&word) { Last::Spaced } else { Last::Operand });
    }

    fn group(&mut self, group: &Group, is_whole: bool) {
        let inside = expression_text(&group.stream());
        let commas = trees(&group.stream()).iter().filter(|token| is_punct(token, ',')).count();
        let list = inside.strip_suffix(',').unwrap_or(&inside);
        let (text, stands_apart) = match group.delimiter() {
            // The comma of `(a,)` makes it a tuple.
            Delimiter::Parenthesis if commas == 1 => (format!("({inside})"), false),
            Delimiter::Parenthesis => (format!("({list})"), false),
            Delimiter::Bracket => (format!("[{list}]"), false),
            Delimiter::Brace if list.is_empty() => ("{}".to_owned(), true),
            Delimiter::Brace => (format!("{{ {list} }}"), true),
            Delimiter::None if !is_whole && has_operator(group, &inside) => {
                (format!("({inside})"), true)
            }
            Delimiter::None => (inside, true),
        };
        self.add(&text, stands_apart, Last::Operand);
    }

    /// Adds the operator with which `signs` begin, and gives its length.
    fn operator(&mut self, signs: &str) -> usize {
        let follows_operand = self.last == Last::Operand;
        // `Vec<Vec<u8>>` ends with two operators.
        let long = OPERATORS.iter().find(|it| signs.starts_with(**it));
        let long = long.filter(|it| self.angles == 0 || !it.starts_with('>'));
        let operator = long.copied().unwrap_or(&signs[..1]);
        match operator {
            "," | ";" | ":" => self.attach(operator, Last::Spaced),
            "?" => self.attach(operator, Last::Operand),
            "." | "::" | ".." | "..=" | "!" => self.add(operator, false, Last::Tight),
            "<" if !follows_operand || self.angles > 0 => {
                self.angles += 1;
                self.add(operator, false, Last::Tight);
            }
            ">" if self.angles > 0 => {
                self.angles -= 1;
                self.attach(operator, Last::Operand);
            }
            "|" if self.in_closure_params => {
                self.in_closure_params = false;
                self.attach(operator, Last::Spaced);
            }
            "|" if !follows_operand && !self.text.ends_with("..") => {
                self.in_closure_params = true;
                self.add(operator, false, Last::Tight);
            }
            "-" | "*" | "&" | "&&" | "'" | "#" if !follows_operand => {
                self.add(operator, false, Last::Tight);
            }
            _ => {
                // An open range, as in `10.. | 0`, is an operand too.
                if self.text.ends_with("..") {
                    self.last = Last::Operand;
                }
                self.add(operator, true, Last::Spaced);
            }
        }
        operator.len()
    }
}

/// Whether a `$fragment`, which reads as `text`, needs brackets to keep its meaning among others.
fn has_operator(fragment: &Group, text: &str) -> bool {
    is_compound(fragment) && text.contains(' ')
}

#[cfg(test)]
mod tests {
    use proc_macro2::{Delimiter, Group};
    use quote::quote;

    use super::expression_text;

    #[test]
    fn prints_what_rustfmt_would() {
        for source in [
            "b.hp <= 0 && !b.is_down || -b.x * *scale > -1.5",
            "!(a != b) && a < b && c > (d >> 2) | 1",
            "self.pair.0 as f32 / b.list[i + 1].len() as f32",
            "b.foes.iter().any(|foe| foe.hp > 0) && b.with(|| 1, move |&a, b: u8| a | b)",
            "Vec::<Vec<u8>>::new().len() < <T as Unit>::SIZE",
            "b.times.iter().sum::<f32>() >= parse::<u8, _>(&mut b.text)?.max(1)",
            "let Some(&Foe { at: (x, _), ref name, .. }) = b.foe && let [first, ..] = &b.path[1..]",
            "n @ (1..=5 | 10.. | ..=-1) | 'a'..='z' | Key::A | (only,)",
            "matches!(key, Key::A | Key::B if !held) && vec![0; 2] == [1, 2]",
            "if (a || b) && c { -1 } else { &*d }",
            "match mode { Mode::Calm {} => 1.0, _ => { count += 1; 2.0 } }",
            "name == \"a  b\" && r#type.is::<&'static str>()",
        ] {
            assert_eq!(expression_text(&source.parse().unwrap()), source);
        }
    }

    #[test]
    fn spaces_do_not_depend_on_the_source() {
        let tokens = "a&&!b&&c==-1&&f ( x , y , ) ?>*d".parse().unwrap();
        assert_eq!(expression_text(&tokens), "a && !b && c == -1 && f(x, y)? > *d");
    }

    #[test]
    fn a_fragment_keeps_its_meaning() {
        let [sum, field] = [quote!(a + b), quote!(a.b)].map(|it| Group::new(Delimiter::None, it));
        assert_eq!(expression_text(&quote!(#sum * #field)), "(a + b) * a.b");
        assert_eq!(expression_text(&quote!(#sum)), "a + b");
    }
}
