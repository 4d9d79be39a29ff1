//! Which layer answers a query, and with what.

use super::Model;
use crate::case::Case;
use crate::spec::{Flag, Number};
use crate::trace::{Hook, Label};

impl Model {
    /// The answer to the query `who`, which only the states' own hooks give.
    pub(super) fn who(&mut self) -> Option<Option<Label>> {
        let leaf = self.answering(Hook::Who)?;
        Some(self.state(leaf).has_impl.then_some(self.stack[leaf]))
    }

    /// The answer to the query `pose`, whose default is its parameter, and which the states'
    /// own hooks answer with their marks.
    pub fn pose(&mut self, offset: u32) -> Option<u32> {
        let leaf = self.answering(Hook::Pose)?;
        let (case, number) = match self.nearest_pose(leaf) {
            _ if self.has(leaf, Flag::OwnPose) => (Case::HookAnswers, self.stack[leaf].mark),
            Some((at, number)) => {
                let reads_self = number == Number::DigitOf(self.stack[at].name);
                self.meet_if(reads_self && at == leaf, Case::AnswerReadsSelf);
                self.meet_if(reads_self && at < leaf, Case::ParentsAnswerReadsSelf);
                let case = if at == leaf { Case::VariantAnswers } else { Case::ParentAnswers };
                (case, self.read(number, at))
            }
            None => (Case::DefaultAnswers, 0),
        };
        self.meet(case);
        Some(offset + number)
    }

    /// The innermost state of the layer that `query` stops at.
    fn answering(&mut self, query: Hook) -> Option<usize> {
        let mut leaf = self.stack.len().checked_sub(1)?;
        loop {
            let layer = self.layer(leaf);
            if layer.start == 0 || !layer.clone().any(|at| self.state(at).lets_through(query)) {
                return Some(leaf);
            }
            if query == Hook::Pose && self.nearest_pose(leaf).is_some() {
                self.meet(Case::OpenCoverAnswers);
                return Some(leaf);
            }
            let is_named = layer.clone().any(|at| self.has(at, Flag::Through(query)));
            self.meet(if is_named { Case::QueryGoesThrough } else { Case::BareThrough(query) });
            leaf = layer.start - 1;
        }
    }

    /// The answer on the variant of `leaf` or of its nearest parent, and whose it is.
    fn nearest_pose(&self, leaf: usize) -> Option<(usize, Number)> {
        self.layer(leaf).rev().find_map(|at| Some((at, self.state(at).pose()?)))
    }
}
