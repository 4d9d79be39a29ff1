//! Edges in words.

use statemachine::graph::Edge;
use statemachine::{Graph, Step};

/// The step that an edge takes, such as `goto(Idle)` or `pop(Choice)`.
fn bare_step(graph: &Graph, edge: &Edge) -> String {
    let step = edge.step();
    match (edge.to().map(|to| graph.states()[to].name()), edge.payload()) {
        (Some(to), Some(payload)) => format!("{step}({to}({payload}))"),
        (Some(inner), None) | (None, Some(inner)) => format!("{step}({inner})"),
        (None, None) => step.to_string(),
    }
}

fn within_any(edge: &Edge, text: String) -> String {
    if edge.from().is_some() { text } else { format!("any({text})") }
}

/// The edge as it would be declared with no trigger.
pub fn step(graph: &Graph, edge: &Edge) -> String {
    within_any(edge, bare_step(graph, edge))
}

/// The edge as `#[state(..)]` declares it, such as `after(0.3, goto(Idle))`.
pub fn declaration(graph: &Graph, edge: &Edge) -> String {
    let step = bare_step(graph, edge);
    let Some(trigger) = edge.trigger() else { return within_any(edge, step) };
    let (kind, text) = (trigger.kind(), trigger.text());
    // The text of an `after` is its duration, and then that of any `when` inside it.
    let inner =
        edge.duration().and_then(|it| Some((it, text.strip_prefix(it)?.strip_prefix(" when ")?)));
    within_any(
        edge,
        match inner {
            Some((duration, when)) => format!("after({duration}, when({when}, {step}))"),
            None => format!("{kind}({text}, {step})"),
        },
    )
}

/// What an arrow does not show by itself. A plain `goto` goes without saying.
pub fn label(edge: &Edge) -> Option<String> {
    let step = match (edge.step(), edge.payload()) {
        (Step::Goto, None) => None,
        (step, None) => Some(step.to_string()),
        (step, Some(payload)) => Some(format!("{step}({payload})")),
    };
    match (step, edge.trigger()) {
        (Some(step), Some(trigger)) => Some(format!("{step} {trigger}")),
        (step, trigger) => step.or(trigger.map(|trigger| trigger.to_string())),
    }
}
