//! The docs of generated items that depend on the machine.

use crate::parse::Trigger;
use crate::plan::{Edge, Hook, Plan, Role, Rule, Way};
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
    let mut plain_edges = vec![Vec::new(); plan.states.len() + 1];
    for edge in plan.edges.iter().filter(|edge| edge.trigger.is_none()) {
        plain_edges[edge.from.unwrap_or(plan.states.len())].push(edge_as_written(plan, edge));
    }
    for (state, edges) in plan.states.iter().zip(&plain_edges) {
        let mut flags = state.flags.clone();
        let children = state.children.iter().map(|&child| plan.states[child].name.to_string());
        let children = children.collect::<Vec<_>>().join(", ");
        flags.extend((!children.is_empty()).then(|| format!("children({children})")));
        let (edges, flags) = (edges_cell(plan, edges, &state.rules), list(&flags));
        doc += &format!("| [`{0}`]({1}::{0}) | {edges} | {flags} |\n", state.name, plan.name);
    }
    let any = edges_cell(plan, &plain_edges[plan.states.len()], &plan.any_rules);
    if !any.is_empty() {
        doc += &format!("| *any state* | {any} | |\n");
    }
    doc
}

/// The plain edges on one line, and then a line for each trigger, in the order written.
fn edges_cell(plan: &Plan, plain_edges: &[String], rules: &[Rule]) -> String {
    let plain = (!plain_edges.is_empty()).then(|| list(plain_edges));
    let triggers = rules.iter().map(|rule| code(&rule_as_written(plan, rule)));
    plain.into_iter().chain(triggers).collect::<Vec<_>>().join("<br>")
}

fn list(items: &[String]) -> String {
    items.iter().map(|item| code(item)).collect::<Vec<_>>().join(", ")
}

/// Keeps the user's text as text: the fence is longer than any run of backticks in it, and a bare
/// `|` would end the cell.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    format!("{fence} {} {fence}", text.replace('|', "\\|").replace(char::is_control, " "))
}

fn edge_as_written(plan: &Plan, edge: &Edge) -> String {
    let payload = edge.payload.as_ref().map_or(String::new(), |ty| format!("({})", spelling(ty)));
    match edge.way {
        Way::Enter(verb, to) => format!("{verb}({}{payload})", plan.states[to].name),
        Way::Pop => format!("pop{payload}"),
        Way::Quit => "quit".to_owned(),
    }
}

fn rule_as_written(plan: &Plan, rule: &Rule) -> String {
    let edge = rule.edge.map_or("stay".to_owned(), |edge| edge_as_written(plan, &plan.edges[edge]));
    match &rule.written.trigger {
        Trigger::After { duration, condition: Some(condition) } => {
            format!("after({}, when({}, {edge}))", duration.text(), condition.text())
        }
        trigger => format!("{}({}, {edge})", trigger.word(), trigger.text()),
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
