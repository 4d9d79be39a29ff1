//! The random answers of hooks. Two copies of a script agree for as long as they are asked alike.

use fastrand::Rng;

use crate::spec::Edge;
use crate::trace::Name;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    /// No hook takes an edge and no signal is on, so that timers run out and stacks stay deep.
    Calm,
    /// No hook takes an edge, so that the triggers are asked, and signals are on.
    Watchful,
    Lively,
    /// Each state always takes the same edge, picked by this number, so that decisions go round.
    Stubborn(usize),
}

/// The context of every machine, made anew for each call. The model's has names for ids.
#[derive(Clone, Debug, PartialEq)]
pub struct Script<Id = Name> {
    rng: Rng,
    can_fail: bool,
    mood: Mood,
    /// A bit for each [`signal`](Self::signal). Hooks change them, so the order of asking shows.
    signals: u32,
    /// A duration that differs from call to call.
    pub patience: u32,
    /// A place for `history`.
    pub tab: Option<Id>,
    /// What an `enter` may put there.
    other_tab: Option<Id>,
}

impl<Id> Script<Id> {
    pub fn new(mut rng: Rng, can_fail: bool, mood: Mood, tabs: [Option<Id>; 2]) -> Self {
        let ([tab, other_tab], patience) = (tabs, rng.u32(..6));
        let mut script = Self { rng, can_fail, mood, signals: 0, patience, tab, other_tab };
        script.draw_signals();
        script
    }

    pub fn with_ids<New>(self, convert: fn(Id) -> New) -> Script<New> {
        let Self { rng, can_fail, mood, signals, patience, tab, other_tab } = self;
        let [tab, other_tab] = [tab, other_tab].map(|id| id.map(convert));
        Script { rng, can_fail, mood, signals, patience, tab, other_tab }
    }

    /// A condition that holds one time in eight.
    pub fn signal(&self, number: u8) -> bool {
        self.signals & (1 << number) != 0
    }

    /// The same, as a condition that binds `patience`.
    pub fn patience_if(&self, number: u8) -> Option<u32> {
        self.signal(number).then_some(self.patience)
    }

    /// A mark or a duration. If it is drawn once too often, all later answers differ.
    pub fn draw(&mut self) -> u32 {
        self.rng.u32(..6)
    }

    pub fn try_draw(&mut self) -> Result<u32, Fault> {
        if self.can_fail && self.rng.u8(..4) == 0 { Err(Fault) } else { Ok(self.draw()) }
    }

    /// What every `enter` does to the context.
    pub fn enter(&mut self) {
        match self.rng.u8(..8) {
            0 => std::mem::swap(&mut self.tab, &mut self.other_tab),
            1 | 2 => self.draw_signals(),
            _ => {}
        }
    }

    /// The answer of a render or broadcast hook.
    pub fn outcome(&mut self) -> Result<(), Fault> {
        if self.can_fail && self.rng.u8(..16) == 0 { Err(Fault) } else { Ok(()) }
    }

    /// The answer of an update, event, `decide` or `receive` hook.
    pub fn reply(&mut self, edges: &[Edge]) -> Result<Reply, Fault> {
        if let Mood::Stubborn(choice) = self.mood {
            return Ok(Reply::Take(edges[choice % edges.len()], 1));
        }
        self.outcome()?;
        if self.rng.bool() {
            self.draw_signals();
        }
        Ok(match (self.rng.u8(..8), self.rng.choice(edges).filter(|_| self.mood == Mood::Lively)) {
            // Edges that clear the stack are rarer, or it would seldom grow.
            (..4, Some(&edge)) if !edge.clears() || self.rng.u8(..4) == 0 => {
                Reply::Take(edge, self.rng.u32(1..1000))
            }
            (..7, _) => Reply::Pass,
            _ if self.rng.bool() => Reply::SetTime(self.rng.u32(..6)),
            _ => Reply::Stay,
        })
    }

    fn draw_signals(&mut self) {
        if matches!(self.mood, Mood::Watchful | Mood::Lively) {
            self.signals = self.rng.u32(..) & self.rng.u32(..) & self.rng.u32(..);
        }
    }
}

impl Default for Script {
    fn default() -> Self {
        Self::new(Rng::with_seed(0), false, Mood::Calm, [None; 2])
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
