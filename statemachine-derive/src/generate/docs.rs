//! The docs of generated items that depend on the machine.

use super::Context;
use crate::model::{Edge, State};
use crate::parse::{Hook, HookKind};
use crate::tokens::spelling;

pub fn manager(cx: &Context) -> String {
    let depth = match cx.analysis.max_depth {
        Some(1) => "It holds one state at a time.".to_owned(),
        Some(depth) => format!("Its stack holds at most {depth} states."),
        None => "Its stack can grow without limit.".to_owned(),
    };
    let mut doc = format!(
        "Runs the states of [`{}`], through their [`{}`]. {depth}\n\n| State | Edges | Flags |\n|---|---|---|\n",
        cx.name, cx.names.traits[0].hooks,
    );
    for state in &cx.states {
        doc += &row(
            &format!("[`{0}`]({1}::{0})", state.name, cx.name),
            edges(state),
            flags(state),
        );
    }
    let any_quit = cx.options.any_quit.map(|_| "quit".to_owned());
    let any: Vec<String> = cx.any_edges.iter().map(edge).chain(any_quit).collect();
    if !any.is_empty() {
        doc += &row("*any state*", any, Vec::new());
    }
    doc
}

fn row(state: &str, edges: Vec<String>, flags: Vec<String>) -> String {
    // The user's types stay text: two backticks hold one, and a bare `|` would end the cell.
    let code = |text: &String| format!("`` {} ``", text.replace('|', "\\|").replace('\n', " "));
    let cell = |items: Vec<String>| items.iter().map(code).collect::<Vec<_>>().join(", ");
    format!("| {state} | {} | {} |\n", cell(edges), cell(flags))
}

fn edge(Edge { declared, .. }: &Edge) -> String {
    let payload = declared
        .payload
        .as_ref()
        .map_or_else(String::new, |ty| format!("({})", spelling(ty)));
    format!("{}({}{payload})", declared.verb, declared.target)
}

fn edges(
    State {
        edges, declared, ..
    }: &State,
) -> Vec<String> {
    let targeted = edges.iter().map(edge);
    targeted
        .chain(declared.pop.map(|_| "pop".to_owned()))
        .chain(
            declared
                .pop_values
                .iter()
                .map(|(_, ty)| format!("pop({})", spelling(ty))),
        )
        .chain(declared.quit.map(|_| "quit".to_owned()))
        .collect()
}

fn flags(
    State {
        declared, children, ..
    }: &State,
) -> Vec<String> {
    let flag = |name: &str, is_set: bool| is_set.then(|| name.to_owned());
    let list = |name: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{name}({})", items.join(", ")))
    };
    let flags = [
        flag("initial", declared.initial.is_some()),
        flag("transparent", declared.transparent.is_some()),
        list(
            "through",
            declared.through.iter().map(ToString::to_string).collect(),
        ),
        list(
            "children",
            children.iter().map(|(name, _)| name.to_string()).collect(),
        ),
        flag("lend", declared.lend.is_some()),
    ];
    flags.into_iter().flatten().collect()
}

pub fn hook_method(hook: &Hook) -> String {
    let whom = match hook.kind {
        HookKind::Update => {
            "the top layer, and those reached `through` it, from the bottom up, until a state takes an edge"
        }
        HookKind::Event => {
            "the top layer, and those reached `through` it, from the top down, until a state does not pass"
        }
        HookKind::Render => "every visible state, from the bottom up",
        HookKind::Broadcast => "every state, from the bottom up",
        HookKind::Query => "the top state. A stopped machine answers `None`",
    };
    format!("Calls `{}` on {whom}.", hook.name)
}
