//! The docs of generated items that depend on the machine.

use crate::parse::Trigger;
use crate::plan::{Edge, Hook, Plan, Role, Way};
use crate::tokens::spelling;

pub fn manager(plan: &Plan) -> String {
    let depth = match plan.max_depth {
        Some(1) => "It holds one state at a time.".to_owned(),
        Some(depth) => format!("Its stack holds at most {depth} states."),
        None => "Its stack can grow without limit.".to_owned(),
    };
    let mut doc = format!(
        "Runs the states of [`{}`], through their [`{}`]. {depth}\n\n| State | Edges | Flags |\n|---|---|---|\n",
        plan.name, plan.names.traits[0].hooks,
    );
    let mut edges = vec![Vec::new(); plan.states.len() + 1];
    for edge in &plan.edges {
        edges[edge.from.unwrap_or(plan.states.len())].push(as_written(plan, edge));
    }
    for (state, edges) in plan.states.iter().zip(&edges) {
        let mut flags = state.flags.clone();
        let children = state.children.iter().map(|&child| plan.states[child].name.to_string());
        let children = children.collect::<Vec<_>>().join(", ");
        flags.extend((!children.is_empty()).then(|| format!("children({children})")));
        doc += &row(&format!("[`{0}`]({1}::{0})", state.name, plan.name), edges, &flags);
    }
    if let Some(any) = edges.last().filter(|any| !any.is_empty()) {
        doc += &row("*any state*", any, &[]);
    }
    doc
}

fn row(state: &str, edges: &[String], flags: &[String]) -> String {
    // The user's types stay text: two backticks hold one, and a bare `|` would end the cell.
    let code = |text: &String| format!("`` {} ``", text.replace('|', "\\|").replace('\n', " "));
    let cell = |items: &[String]| items.iter().map(code).collect::<Vec<_>>().join(", ");
    format!("| {state} | {} | {} |\n", cell(edges), cell(flags))
}

fn as_written(plan: &Plan, edge: &Edge) -> String {
    let payload = edge.payload.as_ref().map_or(String::new(), |ty| format!("({})", spelling(ty)));
    let written = match edge.way {
        Way::Enter(verb, to) => format!("{verb}({}{payload})", plan.states[to].name),
        Way::Pop => format!("pop{payload}"),
        Way::Quit => "quit".to_owned(),
    };
    match &edge.trigger {
        Some(Trigger::After { duration, condition: Some(condition) }) => {
            format!("after({}, when({}, {written}))", duration.text(), condition.text())
        }
        Some(trigger) => format!("{}({}, {written})", trigger.word(), trigger.text()),
        None => written,
    }
}

pub fn hook_method(hook: &Hook, is_decide: bool) -> String {
    let whom = match hook.role {
        _ if is_decide => "the top layer, from the outside in, until a state takes an edge",
        Role::Update => {
            "the top layer, and those reached `through` it, from the bottom up. A step ends it for all but the layers that outlast that step"
        }
        Role::Event => {
            "the top layer, and those reached `through` it, from the top down, until a state does not pass"
        }
        Role::Render => "every visible state, from the bottom up",
        Role::Broadcast => "every state, from the bottom up",
        Role::Query(_) => {
            "the top state, or one reached `through` it. A stopped machine answers `None`"
        }
    };
    let time =
        if hook.is_clock { " Time passes for each timed state that it reaches." } else { "" };
    format!("Calls `{}` on {whom}.{time}", hook.name)
}
