//! Writes a graph in Graphviz's DOT language.

use core::fmt::{self, Display, Formatter, Write};

use super::arrows::{Arrows, End};
use super::{Edge, Graph};
use crate::Step;

pub(super) struct Dot(pub Graph);

impl Display for Dot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let graph = &self.0;
        writeln!(f, r#"digraph "{}" {{"#, graph.name)?;
        writeln!(f, r#"    node [shape=box, style=rounded, fontname="sans-serif"];"#)?;
        writeln!(f, r#"    edge [fontname="sans-serif", fontsize=11];"#)?;
        writeln!(f, r#"    "(start)" [shape=point, width=0.15];"#)?;
        for state in graph.outermost_states() {
            self.write_state(f, state, 4)?;
        }
        if graph.has_any_edges() {
            writeln!(f, r#"    "{}" [style="rounded,dashed"];"#, self.id(End::AnyState))?;
        }
        if graph.edges.iter().any(|edge| edge.step == Step::Quit) {
            writeln!(
                f,
                r#"    "{}" [shape=point, width=0.15, peripheries=2];"#,
                self.id(End::Quit)
            )?;
        }
        for state in graph.initial_states() {
            writeln!(f, r#"    "(start)" -> "{}";"#, self.id(state))?;
        }
        let arrows = Arrows::new(*graph);
        for arrow in arrows.all() {
            write!(f, r#"    "{}" -> "{}""#, self.id(arrow.from), self.id(arrow.to))?;
            write_attributes(f, arrows.labels(&arrow))?;
            writeln!(f, ";")?;
        }
        writeln!(f, "}}")
    }
}

impl Dot {
    fn write_state(&self, f: &mut Formatter<'_>, index: usize, indent: usize) -> fmt::Result {
        let state = &self.0.states[index];
        let name = state.name;
        let Some(first) = state.first_child() else {
            return writeln!(f, r#"{:indent$}"{name}";"#, "");
        };
        // An arrow cannot end at a cluster, so the parent is also a node, which heads its box.
        writeln!(f, "{:indent$}subgraph cluster_{index} {{", "")?;
        writeln!(f, "{:indent$}    style=rounded;", "")?;
        writeln!(f, r#"{:indent$}    "{name}" [style="rounded,filled", color=gray85];"#, "")?;
        for &child in state.children {
            self.write_state(f, child, indent + 4)?;
        }
        let first = self.id(End::State(first));
        writeln!(f, r#"{:indent$}    "{name}" -> "{first}" [{BEGINNING}];"#, "")?;
        for child in self.0.remembered_children(index).map(|child| self.id(child)) {
            writeln!(f, r#"{:indent$}    "{name}" -> "{child}" [{HISTORY}, {BEGINNING}];"#, "")?;
        }
        writeln!(f, "{:indent$}}}", "")
    }

    /// Names are identifiers, which are safe between quotes, and unlike those of the other nodes.
    fn id(&self, end: End) -> &'static str {
        match end {
            End::State(index) => self.0.states[index].name,
            End::AnyState => "any state",
            End::Quit => "(quit)",
        }
    }
}

/// The arrow from a parent to a child that it begins in.
const BEGINNING: &str = "color=gray60, dir=both, arrowtail=dot";
const HISTORY: &str = r#"label=" history ", fontcolor=gray40"#;

fn write_attributes(
    f: &mut Formatter<'_>,
    mut labels: impl Iterator<Item = &'static Edge>,
) -> fmt::Result {
    let Some(first) = labels.next() else { return Ok(()) };
    f.write_str(r#" [label=" "#)?;
    first.write_label(&mut Label { f, column: 0 })?;
    for edge in labels {
        f.write_str(r" \n or ")?;
        edge.write_label(&mut Label { f, column: "or ".len() })?;
    }
    write!(f, r#" ", {}]"#, style(first.step))
}

fn style(step: Step) -> &'static str {
    match step {
        Step::Push => "style=bold",
        Step::Pop => "style=dashed",
        Step::Reset => "style=dotted",
        Step::Quit => "arrowhead=empty",
        Step::Goto | Step::Start | Step::Stop => "style=solid",
    }
}

/// Graphviz never wraps a label, so one long condition would stretch the whole picture.
const LINE_WIDTH: usize = 32;

/// Writes text between quotes, in lines of at most [`LINE_WIDTH`] characters.
struct Label<'a, 'b> {
    f: &'a mut Formatter<'b>,
    column: usize,
}

impl Write for Label<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.wrap(text, &[|c| c == ' ', |c| ".(_".contains(c), |_| true])
    }
}

impl Label<'_, '_> {
    /// Breaks lines where the first of `breaks` allows. The others are for a piece that is too long.
    fn wrap(&mut self, text: &str, breaks: &[fn(char) -> bool]) -> fmt::Result {
        let Some((this, finer)) = breaks.split_first() else { return Ok(()) };
        for piece in text.split_inclusive(this) {
            let width = piece.chars().count();
            if width > LINE_WIDTH {
                self.wrap(piece, finer)?;
                continue;
            }
            if self.column + width > LINE_WIDTH {
                self.f.write_str(r" \n ")?;
                self.column = 0;
            }
            self.column += width;
            piece.chars().try_for_each(|c| self.escape(c))?;
        }
        Ok(())
    }

    fn escape(&mut self, c: char) -> fmt::Result {
        match c {
            '"' | '\\' => write!(self.f, "\\{c}"),
            '&' => self.f.write_str("&amp;"),
            _ => self.f.write_char(if c.is_control() { ' ' } else { c }),
        }
    }
}
