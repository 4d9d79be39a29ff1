use core::fmt::{self, Display};

use super::Graph;
use super::arrows::{End, Escape};
use crate::Step;

/// Names are identifiers, which are safe between quotes. Only payloads need this.
const ESCAPE: Escape = Escape {
    prefix: "&#",
    applies_to: |c| matches!(c, '"' | '\\' | '&'),
};

pub(super) struct Dot(pub Graph);

impl Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0;
        writeln!(f, "digraph \"{}\" {{", graph.name)?;
        writeln!(
            f,
            "    node [shape=box, style=rounded, fontname=\"sans-serif\"];"
        )?;
        writeln!(f, "    edge [fontname=\"sans-serif\", fontsize=11];")?;
        writeln!(f, "    \"(start)\" [shape=point, width=0.15];")?;
        self.write_states(f, None, 4)?;
        if graph.has_any_edges() {
            writeln!(f, "    {} [style=\"rounded,dashed\"];", Id(End::AnyState))?;
        }
        if graph.edges.iter().any(|edge| edge.step == Step::Quit) {
            writeln!(
                f,
                "    {} [shape=point, width=0.15, peripheries=2];",
                Id(End::Quit)
            )?;
        }
        for state in graph.states.iter().filter(|state| state.initial) {
            writeln!(f, "    \"(start)\" -> {};", Id(End::State(state.name)))?;
        }
        for arrow in graph.arrows() {
            write!(f, "    {} -> {}", Id(arrow.from), Id(arrow.to))?;
            if let Some(label) = arrow.label(ESCAPE) {
                write!(f, " [label=\" {label} \", {}]", style(arrow.edge.step))?;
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
            let id = Id(End::State(state.name));
            let Some(first) = state.first_child() else {
                writeln!(f, "{:indent$}{id};", "")?;
                continue;
            };
            // An arrow cannot end at a cluster, so the parent is also a node, which heads its box.
            let first = Id(End::State(self.0.states[first].name));
            writeln!(f, "{:indent$}subgraph cluster_{index} {{", "")?;
            writeln!(f, "{:indent$}    style=rounded;", "")?;
            writeln!(
                f,
                "{:indent$}    {id} [style=\"rounded,filled\", color=gray85];",
                ""
            )?;
            self.write_states(f, Some(index), indent + 4)?;
            writeln!(
                f,
                "{:indent$}    {id} -> {first} [color=gray60, dir=both, arrowtail=dot];",
                ""
            )?;
            writeln!(f, "{:indent$}}}", "")?;
        }
        Ok(())
    }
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

struct Id(End);

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            End::State(name) => write!(f, "\"{name}\""),
            End::AnyState => f.write_str("\"any state\""),
            End::Quit => f.write_str("\"(quit)\""),
        }
    }
}
