//! Edges in words.

use statemachine::graph::Edge;
use statemachine::{Graph, Step};

/// The edge as `#[state(..)]` declares it, such as `after(0.3, goto(Idle))` or `pop(Choice)`.
pub fn declaration(graph: &Graph, edge: &Edge) -> String {
    let step = edge.step();
    let plain = match (edge.to().map(|to| graph.states()[to].name()), edge.payload()) {
        (Some(to), Some(payload)) => format!("{step}({to}({payload}))"),
        (Some(inner), None) | (None, Some(inner)) => format!("{step}({inner})"),
        (None, None) => step.to_string(),
    };
    match (edge.from(), edge.duration()) {
        (None, _) => format!("any({plain})"),
        (Some(_), Some(duration)) => format!("after({duration}, {plain})"),
        (Some(_), None) => plain,
    }
}

/// What an arrow does not show by itself. A plain `goto` goes without saying.
pub fn label(edge: &Edge) -> Option<String> {
    let step = match (edge.step(), edge.payload()) {
        (Step::Goto, None) => None,
        (step, None) => Some(step.to_string()),
        (step, Some(payload)) => Some(format!("{step}({payload})")),
    };
    match (step, edge.duration()) {
        (Some(step), Some(duration)) => Some(format!("{step} after {duration}")),
        (None, Some(duration)) => Some(format!("after {duration}")),
        (step, None) => step,
    }
}
