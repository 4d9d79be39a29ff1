//! What to report when a stack comes, goes or is rolled back without a step.

use statemachine::__private::Moment;
use statemachine::StateId;

/// The moments that lead from one stack to another, in the order that steps would run their hooks.
/// The states at the bottom of both stay.
pub fn between<Id: StateId>(old: &[Id], new: &[Id]) -> Vec<(Moment, Id)> {
    let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let mut moments: Vec<_> =
        old[kept..].iter().rev().map(|&state| (Moment::Exit, state)).collect();

    // The states from `awake` upward are not covered.
    let mut awake = top_layer(old).min(kept);
    let uncovered = top_layer(new).min(awake)..awake;
    awake = uncovered.start;
    moments.extend(new[uncovered].iter().map(|&state| (Moment::Resume, state)));

    for index in kept..new.len() {
        if begins_layer(new[index]) {
            moments.extend(new[awake..index].iter().rev().map(|&state| (Moment::Pause, state)));
            awake = index;
        }
        moments.push((Moment::Enter, new[index]));
    }
    moments
}

/// The index at which the top layer begins.
pub fn top_layer<Id: StateId>(stack: &[Id]) -> usize {
    stack.iter().rposition(|&state| begins_layer(state)).unwrap_or(0)
}

fn begins_layer<Id: StateId>(state: Id) -> bool {
    Id::GRAPH.states()[state.index()].parent().is_none()
}
