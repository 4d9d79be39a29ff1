use core::fmt::{self, Display};

use super::Graph;
use super::arrows::{End, Escape, Escaped};

/// Mermaid reads labels as Markdown and as HTML, so little punctuation is safe.
const ESCAPE: Escape = Escape {
    prefix: "#",
    applies_to: |c| c.is_ascii_punctuation() && !"(),'".contains(c),
};

pub(super) struct Mermaid(pub Graph);

impl Display for Mermaid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0;
        writeln!(f, "stateDiagram-v2")?;
        self.write_states(f, None, 4)?;
        if graph.has_any_edges() {
            writeln!(f, "    state \"any state\" as {}", Id(End::AnyState))?;
        }
        for state in graph.states.iter().filter(|state| state.initial) {
            writeln!(f, "    [*] --> {}", Id(End::State(state.name)))?;
        }
        for arrow in graph.arrows() {
            write!(f, "    {} --> {}", Id(arrow.from), Id(arrow.to))?;
            if let Some(label) = arrow.label(ESCAPE) {
                write!(f, ": {label}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Mermaid {
    fn write_states(
        &self,
        f: &mut fmt::Formatter<'_>,
        parent: Option<usize>,
        indent: usize,
    ) -> fmt::Result {
        for (index, state) in self.0.children(parent) {
            let label = Escaped {
                text: state.name,
                escape: ESCAPE,
            };
            write!(
                f,
                "{:indent$}state \"{label}\" as {}",
                "",
                Id(End::State(state.name))
            )?;
            if let Some(first) = state.first_child() {
                writeln!(f, " {{")?;
                self.write_states(f, Some(index), indent + 4)?;
                let first = Id(End::State(self.0.states[first].name));
                writeln!(f, "{:indent$}    [*] --> {first}", "")?;
                write!(f, "{:indent$}}}", "")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

struct Id(End);

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            // The prefix keeps `Note`, `State` and `end` from being read as keywords.
            End::State(name) => write!(f, "s_{name}"),
            End::AnyState => f.write_str("any"),
            End::Quit => f.write_str("[*]"),
        }
    }
}
