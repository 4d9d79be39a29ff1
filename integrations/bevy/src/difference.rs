//! Between stacks and the moments that lead from one to another.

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

/// Works out a stack from the moments of one step after another.
#[derive(Default)]
pub struct Replay {
    /// Where the step under way has last exited or entered a state. Overlays may lie above.
    gap: Option<usize>,
}

impl Replay {
    pub fn follow<Id: StateId>(&mut self, stack: &mut Vec<Id>, moment: Moment, state: Id) {
        match moment {
            Moment::Enter => {
                let index = self.gap.unwrap_or_else(|| place_of_push(stack, state));
                stack.insert(index, state);
                self.gap = Some(index + 1);
            }
            Moment::Exit => {
                self.gap = stack.iter().rposition(|&other| other == state);
                if let Some(index) = self.gap {
                    stack.remove(index);
                }
            }
            Moment::Pause | Moment::Resume => {}
        }
    }

    pub fn end_step(&mut self) {
        self.gap = None;
    }
}

/// A push goes beneath the overlays that it is no part of, unless it opens one.
fn place_of_push<Id: StateId>(stack: &[Id], pushed: Id) -> usize {
    let overlay = |state: Id| Id::GRAPH.states()[state.index()].overlay();
    let pusher = stack.iter().rposition(|&state| overlay(state) == overlay(pushed));
    pusher.map_or(stack.len(), |index| index + 1)
}

/// The index at which the top layer begins.
pub fn top_layer<Id: StateId>(stack: &[Id]) -> usize {
    stack.iter().rposition(|&state| begins_layer(state)).unwrap_or(0)
}

fn begins_layer<Id: StateId>(state: Id) -> bool {
    Id::GRAPH.states()[state.index()].parent().is_none()
}
