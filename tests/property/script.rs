//! The random answers of hooks. Two copies of a script agree for as long as they are asked alike.

use fastrand::Rng;

use crate::spec::Edge;

/// The `error` of the machines that have one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault;

#[derive(Clone, Copy)]
pub enum Reply {
    Stay,
    /// Stays, and writes this to `elapsed` if the state has it.
    SetTime(u32),
    Pass,
    /// The number marks what the edge carries: its target, its payload or the output.
    Take(Edge, u32),
}

#[derive(Clone)]
pub struct Script {
    rng: Rng,
    can_fail: bool,
    /// No hook takes an edge, so that timers run out and stacks stay deep.
    is_calm: bool,
    /// A duration that differs from call to call.
    pub patience: u32,
}

impl Script {
    pub fn new(mut rng: Rng, can_fail: bool, is_calm: bool) -> Self {
        Self { patience: rng.u32(..6), rng, can_fail, is_calm }
    }

    /// The answer of a render or broadcast hook.
    pub fn outcome(&mut self) -> Result<(), Fault> {
        if self.can_fail && self.rng.u8(..16) == 0 { Err(Fault) } else { Ok(()) }
    }

    /// The answer of an update, event, `decide` or `receive` hook.
    pub fn reply(&mut self, edges: &[Edge]) -> Result<Reply, Fault> {
        self.outcome()?;
        Ok(match (self.rng.u8(..8), self.rng.choice(edges).filter(|_| !self.is_calm)) {
            // Edges that clear the stack are rarer, or it would seldom grow.
            (..4, Some(&edge)) if !edge.clears() || self.rng.u8(..4) == 0 => {
                Reply::Take(edge, self.rng.u32(1..1000))
            }
            (..7, _) => Reply::Pass,
            _ if self.rng.bool() => Reply::SetTime(self.rng.u32(..6)),
            _ => Reply::Stay,
        })
    }
}

/// How the hooks of a machine with `error = Fault` answer.
pub mod fallible {
    use super::Fault;

    pub const CAN_FAIL: bool = true;

    pub type Outcome<T> = Result<T, Fault>;

    pub use std::convert::{identity as from_result, identity as into_result};
}

/// How the hooks of a machine without `error` answer.
pub mod infallible {
    use super::Fault;

    pub const CAN_FAIL: bool = false;

    pub type Outcome<T> = T;

    pub fn from_result<T>(result: Result<T, Fault>) -> T {
        result.expect("this script never fails")
    }

    pub fn into_result<T>(outcome: T) -> Result<T, Fault> {
        Ok(outcome)
    }
}
