//! The ring in `statemachine`, with a trigger for each edge.

use super::{Implementation, State, for_each};
use crate::project::STATEMACHINE;

pub const IMPLEMENTATION: Implementation = Implementation {
    name: "statemachine-triggers",
    dependency: Some(("statemachine", STATEMACHINE)),
    machine,
};

fn machine(states: &[State]) -> String {
    super::statemachine::program(&for_each(states, variant), &for_each(states, hooks))
}

fn variant(state: &State) -> String {
    let State { id, next, previous, opposite, .. } = state;
    let initial = if *id == 0 { "initial, " } else { "" };
    format!(
        "    #[state({initial}on(update(1), goto(S{next})), on(update(2), goto(S{previous})))]
    #[state(on(update(3), goto(S{opposite})))]
    S{id},
"
    )
}

fn hooks(state: &State) -> String {
    format!(
        "\nimpl RingHooks for S{} {{\n{}}}\n",
        state.id,
        super::statemachine::enter_and_exit(state)
    )
}
