//! Checks that hooks come in pairs. It reads the real trace alone, so it also checks the model.

use crate::spec::Spec;
use crate::trace::{Entry, Hook, Label};

/// The states that were entered and have yet to exit.
#[derive(Default)]
pub struct Pairing {
    active: Vec<Label>,
    paused: Vec<Label>,
    /// States that exited while one of their label was active and another paused. Both are still
    /// listed, until the call ends and shows which it was.
    either_exited: Vec<Label>,
}

impl Pairing {
    /// A rebuilt state counts as entered, and as paused if it is covered.
    pub fn rebuilt(spec: &Spec, stack: &[Label], covered: usize) -> Self {
        let has_hooks = |state: &Label| spec.state(state.name).has_impl;
        let [paused, active] = [&stack[..covered], &stack[covered..]]
            .map(|states| states.iter().copied().filter(has_hooks).map(timeless).collect());
        Self { active, paused, either_exited: Vec::new() }
    }

    pub fn follow(&mut self, trace: &[Entry]) {
        for entry in trace {
            let Entry::Ran(hook, state, _) = *entry else { continue };
            let state = timeless(state);
            match hook {
                Hook::Enter => self.active.push(state),
                Hook::Pause => {
                    assert!(remove(&mut self.active, state), "{state:?} cannot pause");
                    self.paused.push(state);
                }
                Hook::Resume => {
                    assert!(remove(&mut self.paused, state), "{state:?} cannot resume");
                    self.active.push(state);
                }
                Hook::Exit if self.active.contains(&state) && self.paused.contains(&state) => {
                    self.either_exited.push(state);
                }
                Hook::Exit => {
                    let stood = remove(&mut self.active, state) || remove(&mut self.paused, state);
                    assert!(stood, "{state:?} cannot exit");
                }
                _ => {}
            }
        }
    }

    /// Between calls, the top layer is active and all else is paused.
    pub fn assert_settled(&mut self, spec: &Spec, stack: &[Label], covered: usize) {
        let settled = Self::rebuilt(spec, stack, covered);
        while let Some(state) = self.either_exited.pop() {
            let count = |states: &[Label]| states.iter().filter(|&&other| other == state).count();
            let was_active = count(&self.active) > count(&settled.active);
            let states = if was_active { &mut self.active } else { &mut self.paused };
            assert!(remove(states, state), "{state:?} could not exit");
        }
        assert_eq!(sorted(&self.paused), sorted(&settled.paused), "paused");
        assert_eq!(sorted(&self.active), sorted(&settled.active), "active");
    }
}

/// What a state keeps from one hook to the next.
fn timeless(state: Label) -> Label {
    Label::new(state.name, state.mark)
}

fn remove(states: &mut Vec<Label>, state: Label) -> bool {
    let at = states.iter().position(|&other| other == state);
    at.map(|at| states.swap_remove(at)).is_some()
}

pub fn sorted<T: Clone + Ord>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort();
    items
}
