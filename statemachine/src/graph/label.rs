//! What a diagram writes beside an arrow.

use core::fmt::{self, Write};

use super::Edge;
use crate::Step;

impl Edge {
    pub(super) fn is_bare_goto(&self) -> bool {
        self.step == Step::Goto && self.payload.is_none() && self.trigger.is_none()
    }

    /// Writes `push`, `pop(Choice)`, `when b.hp <= 0`, `pop after 2.0` and the like. Each text of
    /// the user's reaches `out` whole, and `out` must escape it.
    pub(super) fn write_label(&self, out: &mut impl Write) -> fmt::Result {
        match (self.step, self.payload, self.trigger) {
            (Step::Goto, None, Some(trigger)) => return write!(out, "{trigger}"),
            (step, None, _) => write!(out, "{step}")?,
            (step, Some(payload), _) => write!(out, "{step}({payload})")?,
        }
        self.trigger.map_or(Ok(()), |trigger| write!(out, " {trigger}"))
    }
}
