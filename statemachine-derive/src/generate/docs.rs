//! The docs of generated items that depend on the machine.

use quote::quote;

use super::Context;
use crate::model::{Edge, State};
use crate::parse::{Declared, Hook, HookKind};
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
            edges(&state.edges, &state.declared),
            flags(cx, state),
        );
    }
    let any = edges(&cx.any_edges, &Declared { quit: cx.options.any_quit, ..Declared::default() });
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

fn edges(targeted: &[Edge], declared: &Declared) -> Vec<String> {
    let mut edges = Vec::new();
    for Edge { declared: edge, .. } in targeted {
        edges.push(match &edge.payload {
            Some(ty) => format!("{}({}({}))", edge.verb, edge.target, spelling(ty)),
            None => format!("{}({})", edge.verb, edge.target),
        });
    }
    if declared.pop.is_some() {
        edges.push("pop".to_owned());
    }
    for (_, ty) in &declared.pop_values {
        edges.push(format!("pop({})", spelling(ty)));
    }
    if declared.quit.is_some() {
        edges.push("quit".to_owned());
    }
    edges
}

fn flags(cx: &Context, state: &State) -> Vec<String> {
    let (declared, through) = (&state.declared, &state.declared.through);
    let children = state.children.iter().map(|&child| &cx.states[child].name);
    let mut flags = Vec::new();
    for (flag, is_set) in [
        (quote!(initial), declared.initial.is_some()),
        (quote!(transparent), declared.transparent.is_some()),
        (quote!(through(#(#through),*)), !through.is_empty()),
        (quote!(children(#(#children),*)), !state.children.is_empty()),
        (quote!(lend), declared.lend.is_some()),
    ] {
        if is_set {
            flags.push(spelling(flag));
        }
    }
    flags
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
