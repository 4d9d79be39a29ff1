//! Checks that hooks come in pairs. It reads the real trace alone, so it also checks the model.

use crate::trace::{Entry, Hook, Label};

/// The states that were entered and have yet to exit.
#[derive(Default)]
pub struct Pairing {
    active: Vec<Label>,
    paused: Vec<Label>,
}

impl Pairing {
    /// A rebuilt state counts as entered, and as paused if it is covered.
    pub fn rebuilt(stack: &[Label], covered: usize) -> Self {
        let (paused, active) = stack.split_at(covered);
        Self { active: active.to_vec(), paused: paused.to_vec() }
    }

    pub fn follow(&mut self, trace: &[Entry]) {
        for entry in trace {
            match *entry {
                Entry::Ran(Hook::Enter, state, _) => self.active.push(state),
                Entry::Ran(Hook::Pause, state, _) => {
                    assert!(remove(&mut self.active, state), "{state:?} cannot pause");
                    self.paused.push(state);
                }
                Entry::Ran(Hook::Resume, state, _) => {
                    assert!(remove(&mut self.paused, state), "{state:?} cannot resume");
                    self.active.push(state);
                }
                Entry::Ran(Hook::Exit, state, _) => {
                    let stood = remove(&mut self.active, state) || remove(&mut self.paused, state);
                    assert!(stood, "{state:?} cannot exit");
                }
                _ => {}
            }
        }
    }

    /// Between calls, the top layer is active and all else is paused.
    pub fn assert_settled(&self, stack: &[Label], covered: usize) {
        assert_eq!(sorted(&self.paused), sorted(&stack[..covered]), "paused");
        assert_eq!(sorted(&self.active), sorted(&stack[covered..]), "active");
    }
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
