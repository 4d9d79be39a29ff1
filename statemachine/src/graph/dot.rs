use core::fmt::{self, Display, Write};

use super::Graph;
use super::arrows::End;
use crate::Step;

pub(super) struct Dot(pub Graph);

impl Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0;
        writeln!(f, r#"digraph "{}" {{"#, graph.name)?;
        writeln!(f, r#"    node [shape=box, style=rounded, fontname="sans-serif"];"#)?;
        writeln!(f, r#"    edge [fontname="sans-serif", fontsize=11];"#)?;
        writeln!(f, r#"    "(start)" [shape=point, width=0.15];"#)?;
        self.write_states(f, None, 4)?;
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
        for arrow in graph.arrows() {
            write!(f, r#"    "{}" -> "{}""#, self.id(arrow.from), self.id(arrow.to))?;
            if let Some(label) = arrow.label(escape) {
                write!(f, r#" [label=" {label} ", {}]"#, style(arrow.edge.step))?;
            }
            writeln!(f, ";")?;
        }
        writeln!(f, "}}")
    }
}

impl Dot {
    fn write_states(
        &self,
        f: &mut fmt::Formatter<'_>,
        parent: Option<usize>,
        indent: usize,
    ) -> fmt::Result {
        for (index, state) in self.0.children(parent) {
            let name = state.name;
            let Some(first) = state.first_child() else {
                writeln!(f, r#"{:indent$}"{name}";"#, "")?;
                continue;
            };
            // An arrow cannot end at a cluster, so the parent is also a node, which heads its box.
            let first = self.id(End::State(first));
            writeln!(f, "{:indent$}subgraph cluster_{index} {{", "")?;
            writeln!(f, "{:indent$}    style=rounded;", "")?;
            writeln!(f, r#"{:indent$}    "{name}" [style="rounded,filled", color=gray85];"#, "")?;
            self.write_states(f, Some(index), indent + 4)?;
            writeln!(f, r#"{:indent$}    "{name}" -> "{first}" [{FIRST_CHILD}];"#, "")?;
            writeln!(f, "{:indent$}}}", "")?;
        }
        Ok(())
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

const FIRST_CHILD: &str = "color=gray60, dir=both, arrowtail=dot";

fn style(step: Step) -> &'static str {
    match step {
        Step::Push => "style=bold",
        Step::Pop => "style=dashed",
        Step::Reset => "style=dotted",
        Step::Quit => "arrowhead=empty",
        Step::Goto | Step::Start | Step::Stop => "style=solid",
    }
}

fn escape(c: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match c {
        '"' | '\\' => write!(f, "\\{c}"),
        '&' => f.write_str("&amp;"),
        _ => f.write_char(c),
    }
}
