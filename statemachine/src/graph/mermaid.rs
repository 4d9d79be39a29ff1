//! Writes a graph as a Mermaid state diagram.

use core::fmt::{self, Display, Formatter, Write};

use super::Graph;
use super::arrows::{Arrow, Arrows, End};
use super::set::StateSet;

pub(super) struct Mermaid(pub Graph);

impl Display for Mermaid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (graph, arrows) = (&self.0, Arrows::new(self.0));
        let stand_ins = arrows.all().filter_map(|arrow| self.parent_around(&arrow)).collect();

        writeln!(f, "stateDiagram-v2")?;
        for state in graph.outermost_states() {
            self.write_state(f, state, &stand_ins, 4)?;
        }
        if graph.has_any_edges() {
            writeln!(f, "    state \"any state\" as {}", self.id(End::AnyState))?;
        }
        for state in graph.initial_states() {
            writeln!(f, "    [*] --> {}", self.id(state))?;
        }
        for arrow @ Arrow { from, to, .. } in arrows.all() {
            write!(f, "    {} --> {}", self.id_facing(from, to), self.id_facing(to, from))?;
            for (index, edge) in arrows.labels(&arrow).enumerate() {
                f.write_str(if index == 0 { ": " } else { "<br>or " })?;
                edge.write_label(&mut Text(f))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Mermaid {
    fn write_state(
        &self,
        f: &mut Formatter<'_>,
        index: usize,
        stand_ins: &StateSet,
        indent: usize,
    ) -> fmt::Result {
        let (state, this) = (&self.0.states[index], End::State(index));
        write!(f, "{:indent$}state \"", "")?;
        Text(f).write_str(state.name)?;
        write!(f, "\" as {}", self.id(this))?;
        let Some(first) = state.first_child() else { return writeln!(f) };

        writeln!(f, " {{")?;
        if stand_ins.contains(index) {
            write!(f, "{:indent$}    state \"", "")?;
            write!(Text(f), "({})", state.name)?;
            writeln!(f, "\" as {}", self.id_facing(this, this))?;
        }
        for &child in state.children {
            self.write_state(f, child, stand_ins, indent + 4)?;
        }
        writeln!(f, "{:indent$}    [*] --> {}", "", self.id(End::State(first)))?;
        for child in self.0.remembered_children(index) {
            writeln!(f, "{:indent$}    [*] --> {}: history", "", self.id(child))?;
        }
        writeln!(f, "{:indent$}}}", "")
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
        Id(if self.enclosing(end, other).is_some() { "in_" } else { prefix }, name)
    }

    /// The parent whose stand-in `arrow` needs, if any.
    fn parent_around(&self, &Arrow { from, to, .. }: &Arrow) -> Option<usize> {
        self.enclosing(from, to).or_else(|| self.enclosing(to, from))
    }

    /// `outer`, if it is a parent, and `inner` is that state or one within it.
    fn enclosing(&self, outer: End, inner: End) -> Option<usize> {
        let (End::State(outer), End::State(inner)) = (outer, inner) else { return None };
        let states = self.0.states;
        let is_within = inner == outer || states[inner].ancestors.contains(&outer);
        (is_within && !states[outer].children.is_empty()).then_some(outer)
    }
}

struct Id(&'static str, &'static str);

impl Display for Id {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, self.1)
    }
}

/// Writes text so that Mermaid shows it, and does not interpret it.
struct Text<'a, 'b>(&'a mut Formatter<'b>);

impl Write for Text<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (at, c) in text.char_indices() {
            let c = if c.is_control() { ' ' } else { c };
            // Mermaid reads a label as Markdown and as HTML, so little but words is safe. And it
            // takes any line with `direction LR` in it for a setting.
            let is_safe = match c {
                ' ' => !ends_with_word(&text[..at], "direction"),
                _ => c.is_alphanumeric() || "(),'".contains(c),
            };
            match c {
                _ if is_safe => self.0.write_char(c)?,
                // Mermaid marks entities with `ﬂ°` and `¶ß`, and replaces those even in its
                // output. Invisible word joiners keep the pairs apart.
                '°' | '¶' => write!(self.0, "#8288;{c}#8288;")?,
                _ => write!(self.0, "#{};", u32::from(c))?,
            }
        }
        Ok(())
    }
}

fn ends_with_word(text: &str, word: &str) -> bool {
    let end = text.get(text.len().saturating_sub(word.len())..);
    end.is_some_and(|end| end.eq_ignore_ascii_case(word))
}
