use core::fmt::{self, Display, Write};

use super::Graph;
use super::arrows::{Arrow, End, Escaped};

pub(super) struct Mermaid(pub Graph);

impl Display for Mermaid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0;
        writeln!(f, "stateDiagram-v2")?;
        self.write_states(f, None, 4)?;
        if graph.has_any_edges() {
            writeln!(f, "    state \"any state\" as {}", self.id(End::AnyState))?;
        }
        for state in graph.initial_states() {
            writeln!(f, "    [*] --> {}", self.id(state))?;
        }
        for arrow in graph.arrows() {
            let (from, to) =
                (self.id_facing(arrow.from, arrow.to), self.id_facing(arrow.to, arrow.from));
            write!(f, "    {from} --> {to}")?;
            if let Some(label) = arrow.label(escape) {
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
            let (this, label) = (End::State(index), Escaped { text: state.name, escape });
            write!(f, "{:indent$}state \"{label}\" as {}", "", self.id(this))?;
            if let Some(first) = state.first_child() {
                writeln!(f, " {{")?;
                let is_inner = |Arrow { from, to, .. }| {
                    (from == this && self.encloses(this, to))
                        || (to == this && self.encloses(this, from))
                };
                if self.0.arrows().any(is_inner) {
                    writeln!(
                        f,
                        "{:indent$}    state \"({label})\" as {}",
                        "",
                        self.id_facing(this, this)
                    )?;
                }
                self.write_states(f, Some(index), indent + 4)?;
                writeln!(f, "{:indent$}    [*] --> {}", "", self.id(End::State(first)))?;
                write!(f, "{:indent$}}}", "")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn id(&self, end: End) -> Id {
        match end {
            // The prefix keeps `Note`, `State` and `end` from being read as keywords.
            End::State(index) => Id("s_", self.0.states[index].name),
            End::AnyState => Id("", "any"),
            End::Quit => Id("", "[*]"),
        }
    }

    /// Mermaid cannot draw an arrow between a box and what is in it. For those, a parent has a
    /// stand-in inside its own box.
    fn id_facing(&self, end: End, other: End) -> Id {
        let Id(prefix, name) = self.id(end);
        Id(if self.encloses(end, other) { "in_" } else { prefix }, name)
    }

    /// Whether `outer` is a parent, and `inner` is that state or one within it.
    fn encloses(&self, outer: End, inner: End) -> bool {
        let (End::State(outer), End::State(inner)) = (outer, inner) else {
            return false;
        };
        let states = self.0.states;
        !states[outer].children.is_empty()
            && (inner == outer || states[inner].ancestors.contains(&outer))
    }
}

struct Id(&'static str, &'static str);

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, self.1)
    }
}

/// Mermaid reads labels as Markdown and as HTML, so little punctuation is safe.
fn escape(c: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if c.is_ascii_punctuation() && !"(),'".contains(c) {
        write!(f, "#{};", u32::from(c))
    } else {
        f.write_char(c)
    }
}
